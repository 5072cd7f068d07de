// The C library's, with what glibc adds. Like libc++'s, it may be included again.
#include_next <stdlib.h>

#ifndef WEXITSTATUS
#include <curun/qualifiers.h>

#define WEXITSTATUS(status) (((status) >> 8) & 255)
#define WTERMSIG(status) ((status) & 127)
#define WIFEXITED(status) (WTERMSIG(status) == 0)
#define WIFSIGNALED(status) (WTERMSIG(status) != 0)

CURUN_BEGIN_C
int mkstemp(char *pattern);
char *mkdtemp(char *pattern);
void *memalign(size_t alignment, size_t bytes);
void *valloc(size_t bytes);
CURUN_END_C
#endif

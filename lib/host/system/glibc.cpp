// Functions that WASI's C library lacks, or that behave differently in glibc. A program may define its own instead.
#include "runtime.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

extern "C" int __curunRunCommand(const char *command);

namespace {
constexpr size_t PageBytes = 4096;

// Replaces the XXXXXX at the end of a pattern.
bool randomize(char *pattern) {
    size_t length = strlen(pattern);
    if (length < 6 || strcmp(pattern + length - 6, "XXXXXX") != 0) return errno = EINVAL, false;
    for (size_t i = length - 6; i < length; i++) pattern[i] = 'a' + arc4random_uniform(26);
    return true;
}

using Comparison = int (*)(const void *, const void *);

void mergeSort(char *items, size_t count, size_t size, Comparison compare, char *scratch) {
    if (count < 2) return;
    char *middle = items + count / 2 * size, *end = items + count * size;
    mergeSort(items, count / 2, size, compare, scratch);
    mergeSort(middle, count - count / 2, size, compare, scratch);
    char *left = items, *right = middle, *out = scratch;
    for (; left < middle && right < end; out += size) {
        char *&smaller = compare(left, right) <= 0 ? left : right;
        if (size == 4)
            memcpy(out, smaller, 4);
        else
            memcpy(out, smaller, size);
        smaller += size;
    }
    memmove(items + (out - scratch), left, middle - left);
    memcpy(items, scratch, out - scratch);
}
} // namespace

CURUN_REPLACEABLE void __assert_fail(const char *condition, const char *file, int line, const char *function) {
    fflush(stdout);
    fprintf(stderr, "%s:%d: %s: Assertion `%s' failed.\n", file, line, function, condition);
    __curunStop(AbortStatus);
}

// glibc's is a merge sort, so equal items keep their order, and a comparison that returns only 0 or 1 works.
CURUN_REPLACEABLE void qsort(void *items, size_t count, size_t size, Comparison compare) {
    char *scratch = (char *)calloc(count + 1, size);
    if (!scratch) refuse("there is not enough memory left to sort this", "make the problem smaller");
    mergeSort((char *)items, count, size, compare, scratch);
    free(scratch);
}

// Three steps of the C standard's generator give 11, 10 and 10 bits.
CURUN_REPLACEABLE int rand_r(unsigned *seed) {
    int result = 0;
    for (unsigned bits : (unsigned[]){11, 10, 10}) {
        *seed = *seed * 1103515245 + 12345;
        result = result << bits | (*seed >> 16 & ((1 << bits) - 1));
    }
    return result;
}

CURUN_REPLACEABLE void *memalign(size_t alignment, size_t bytes) { return aligned_alloc(alignment, bytes); }
CURUN_REPLACEABLE void *valloc(size_t bytes) { return aligned_alloc(PageBytes, bytes); }

// Locking and advice change only how fast memory is.
CURUN_REPLACEABLE int mlock(const void *, size_t) { return 0; }
CURUN_REPLACEABLE int munlock(const void *, size_t) { return 0; }
CURUN_REPLACEABLE int madvise(void *, size_t, int) { return 0; }

CURUN_REPLACEABLE int mkstemp(char *pattern) {
    return randomize(pattern) ? open(pattern, O_RDWR | O_CREAT | O_EXCL) : -1;
}

CURUN_REPLACEABLE char *mkdtemp(char *pattern) {
    return randomize(pattern) && mkdir(pattern, 0700) == 0 ? pattern : nullptr;
}

CURUN_REPLACEABLE char *tmpnam(char *name) {
    static char shared[L_tmpnam];
    name = strcpy(name ? name : shared, access(P_tmpdir, F_OK) == 0 ? P_tmpdir "/fileXXXXXX" : "fileXXXXXX");
    randomize(name);
    return name;
}

CURUN_REPLACEABLE FILE *tmpfile() {
    char name[L_tmpnam];
    FILE *file = fopen(tmpnam(name), "w+x");
    if (file) unlink(name);
    return file;
}

CURUN_REPLACEABLE int system(const char *command) { return command ? __curunRunCommand(command) : 1; }

CURUN_REPLACEABLE FILE *popen(const char *, const char *) {
    refuse("curun doesn't have popen", "run the command with system(), and pass its input or output through a file");
}

CURUN_REPLACEABLE int pclose(FILE *stream) { return fclose(stream); }

extern "C" long __real_sysconf(int name);

// Threads take turns however many there are, but programs expect a machine to have several cores.
extern "C" long __wrap_sysconf(int name) {
    return name == _SC_NPROCESSORS_ONLN || name == _SC_NPROCESSORS_CONF ? 4 : __real_sysconf(name);
}

extern "C" int __curun_last_error() { return errno; }

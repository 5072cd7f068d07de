// Linked unless the program has `main(void)`. Unlike the C library's, it insists on the function that it calls, so that
// the linker brings in main_with_environment.cpp where that is missing.
#include <stdlib.h>
#include <wasi/api.h>

extern "C" {
int __main_argc_argv(int count, char **arguments);

int __main_void() {
    size_t count, bytes;
    (void)__wasi_args_sizes_get(&count, &bytes);
    char **arguments = (char **)calloc(count + 1, sizeof(char *));
    (void)__wasi_args_get((uint8_t **)arguments, (uint8_t *)malloc(bytes));
    return __main_argc_argv(count, arguments);
}
}

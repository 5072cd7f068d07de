// Clang gives the two standard forms of `main` names of their own. This is linked only for the form with a third
// parameter.
#include <wasi/libc-environ.h>

extern "C" {
__attribute__((weak)) int mainWithEnvironment(int count, char **arguments, char **environment) __asm__("main");

int __main_argc_argv(int count, char **arguments) {
    return mainWithEnvironment(count, arguments, __wasilibc_get_environ());
}
}

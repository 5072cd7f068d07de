// libc++ was built without exceptions: where it would throw one, it calls a function that aborts with the exception's
// name. These take that function's place, and throw.
#include "runtime.h"
#include <__new/exceptions.h>
#include <__system_error/system_error.h>
#include <stdarg.h>
#include <stdexcept>
#include <stdio.h>
#include <string.h>
#include <typeinfo>

namespace {
// std::stoi and its kind say only their name under libstdc++.
const char *asLibstdcxx(const char *message, char (&shortened)[8]) {
    size_t length = strcspn(message, ":");
    if (strncmp(message, "sto", 3) != 0 || length >= sizeof shortened) return message;
    *(char *)mempcpy(shortened, message, length) = 0;
    return shortened;
}

[[noreturn]] void throwNamedIn(const char *format, va_list arguments) {
    auto names = [format](const char *name) { return strncmp(format, name, strlen(name)) == 0; };
    char text[512];
    if (names("bad_alloc")) throw std::bad_alloc();
    if (names("bad_array_new_length")) throw std::bad_array_new_length();
    if (names("bad_cast")) throw std::bad_cast();
    if (names("system_error") && strstr(format, "%i")) {
        int code = va_arg(arguments, int);
        throw std::system_error(code, std::generic_category(), va_arg(arguments, const char *));
    }
    if (strstr(format, "with message \"%s\"") && !names("system_error")) {
        char shortened[8];
        const char *message = asLibstdcxx(va_arg(arguments, const char *), shortened);
        if (names("out_of_range")) throw std::out_of_range(message);
        if (names("invalid_argument")) throw std::invalid_argument(message);
        if (names("length_error")) throw std::length_error(message);
        if (names("overflow_error")) throw std::overflow_error(message);
        if (names("logic_error")) throw std::logic_error(message);
        throw std::runtime_error(message);
    }
    vsnprintf(text, sizeof text, format, arguments);
    if (char *rest = strstr(text, " was thrown in")) {
        *rest = 0;
        throw std::runtime_error(text);
    }
    __curunReport(Severity::Error, text, nullptr);
    __curunStop(AbortStatus);
}
} // namespace

extern "C" {
#define CURUN_THROWS_INSTEAD(name, symbol)                                                                             \
    [[noreturn]] void name(const char *format, ...) __asm__(symbol);                                                   \
    void name(const char *format, ...) {                                                                               \
        va_list arguments;                                                                                             \
        va_start(arguments, format);                                                                                   \
        throwNamedIn(format, arguments);                                                                               \
    }

CURUN_THROWS_INSTEAD(abortInLibrary, "_ZNSt3__222__libcpp_verbose_abortEPKcz")
CURUN_THROWS_INSTEAD(abortInAbi, "__abort_message")

[[noreturn]] void __cxa_bad_cast() { throw std::bad_cast(); }
[[noreturn]] void __cxa_bad_typeid() { throw std::bad_typeid(); }
[[noreturn]] void __cxa_throw_bad_array_new_length() { throw std::bad_array_new_length(); }
}

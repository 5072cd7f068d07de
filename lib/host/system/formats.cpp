// printf and scanf with typed arguments. Each call is rewritten into one whose format and arguments agree.
#include "runtime.h"
#include <ctype.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

using namespace __curun;

namespace {
// On wasm a va_list is a pointer to the arguments, each aligned to its size.
struct Call {
    char *format, *arguments;

    void write(const char *text, size_t length) { format = (char *)mempcpy(format, text, length); }
    void write(const char *text) { write(text, strlen(text)); }
    template <class T> void pass(T value) {
        arguments = (char *)mempcpy(__builtin_align_up(arguments, sizeof value), &value, sizeof value);
    }
};

template <class T> T load(const void *address) { return *(const T *)address; }

size_t countDirectives(const char *format) {
    size_t count = 0;
    while (*format) count += *format++ == '%';
    return count;
}

// Skips a length modifier, and returns the bytes that it means under Linux.
unsigned readLength(const char *&c) {
    if (c[0] == 'I' && c[1] == '6' && c[2] == '4') return c += 3, 8;
    unsigned bytes = 4;
    for (; *c && strchr("hlLqjzZt", *c); c++) bytes = *c == 'h' ? bytes / 2 : 8;
    return bytes;
}

// Skips the `2$` of `%2$d`, and returns that argument's index, or -1.
int readPosition(const char *&c) {
    size_t digits = strspn(c, "0123456789");
    if (digits == 0 || c[digits] != '$') return -1;
    int position = atoi(c) - 1;
    c += digits + 1;
    return position;
}

// On x86-64 integers and floats travel apart, so a directive takes the next argument of its own class.
class Arguments {
    const unsigned char *kinds;
    const void *const *values;
    size_t count, next[2] = {};

    int take(bool isFloat, int position) {
        size_t &index = next[isFloat];
        if (position >= 0) index = position;
        while (index < count && bool(kinds[index] & IsFloat) != isFloat) index++;
        if (index < count) return index++;
        __curunReport(Severity::Warning,
                      isFloat ? "the format asks for a floating-point argument that the call doesn't have"
                              : "the format asks for an integer or a pointer that the call doesn't have",
                      "%d prints an int and %f a float or a double; Linux prints garbage here, and curun prints 0");
        return -1;
    }

public:
    Arguments(const unsigned char *kinds, const void *const *values)
        : kinds(kinds), values(values), count(strlen((const char *)kinds)) {}

    // `conversion` is given for a directive of 64 bits.
    int64_t integer(int position, char conversion = 0) {
        int index = take(false, position);
        if (index < 0) return 0;
        unsigned kind = kinds[index], bytes = kind & SizeMask;
        int64_t value = 0;
        memcpy(&value, values[index], bytes < 8 ? bytes : 8);
        unsigned unused = bytes < 8 ? 64 - 8 * bytes : 0;
        // No size is this large, so it is a difference that went below zero.
        bool looksNegative = conversion && (kind & IsUnsignedLong) && value >= 0xff000000;
        if ((kind & IsSigned) || (looksNegative && strchr("di", conversion))) return value << unused >> unused;
        if (looksNegative && value > 0xffff0000)
            __curun_warn_of_width("this prints a value that may have wrapped around");
        return value;
    }

    // Returns whether it is a long double.
    bool passFloat(Call &call, int position) {
        int index = take(true, position);
        unsigned bytes = index < 0 ? 0 : kinds[index] & SizeMask;
        if (bytes == 16)
            call.pass(load<long double>(values[index]));
        else
            call.pass(bytes == 8 ? load<double>(values[index]) : bytes == 4 ? load<float>(values[index]) : 0.0);
        return bytes == 16;
    }
};

// Rewrites the directive whose % is before `c`, and returns its end.
const char *rewriteForPrinting(const char *c, Arguments &arguments, Call &call) {
    const char *start = c;
    char *rewritten = call.format;
    int position = readPosition(c);
    while (*c && strchr("-+ #'.*0123456789", *c)) {
        call.write(c, 1);
        if (*c++ == '*') call.pass<int>(arguments.integer(readPosition(c)));
    }
    unsigned bytes = readLength(c);
    char conversion = *c;
    if (conversion && strchr("diuoxX", conversion)) {
        call.write(bytes == 8 ? "ll" : bytes == 4 ? "" : bytes == 2 ? "h" : "hh");
        if (bytes == 8)
            call.pass(arguments.integer(position, conversion));
        else
            call.pass<int>(arguments.integer(position));
    } else if (conversion && strchr("fFeEgGaA", conversion)) {
        if (arguments.passFloat(call, position)) call.write("L");
    } else if (conversion && strchr("cspnCS", conversion)) {
        uintptr_t value = arguments.integer(position);
        if (conversion == 'p' && !value)
            conversion = 's', value = (uintptr_t)"(nil)";
        else if (bytes == 8 && conversion != 'p')
            call.write("l");
        call.pass(value);
    } else if (conversion != 'm') {
        // glibc prints a directive that it doesn't know, where musl gives up on the whole call.
        call.format = rewritten;
        call.write("%");
        if (conversion == '%') return c + 1;
        return start;
    }
    call.write(&conversion, 1);
    return c + 1;
}

// A long is read as 64 bits, to see whether it fits.
struct WideTarget {
    int64_t value;
    int32_t *target;
    int field;
};
} // namespace

int __curun::print(FILE *stream, char *text, size_t capacity, const char *format, const unsigned char *kinds,
                   const void *const *values) {
    if (!format) return -1;
    size_t directives = countDirectives(format);
    char rewritten[strlen(format) + 2 * directives + 1];
    long double packed[2 * directives + 1];
    Call call = {rewritten, (char *)packed};
    Arguments arguments(kinds, values);
    for (const char *c = format; *c;) {
        *call.format++ = *c;
        if (*c++ == '%') c = rewriteForPrinting(c, arguments, call);
    }
    *call.format = 0;
    if (stream || (!text && capacity)) return vfprintf(stream, rewritten, (va_list)packed);
    return vsnprintf(text, capacity, rewritten, (va_list)packed);
}

int __curun::scan(FILE *stream, const char *text, const char *format, const unsigned char *kinds,
                  const void *const *values) {
    size_t directives = countDirectives(format), count = strlen((const char *)kinds), next = 0, wideCount = 0;
    char rewritten[strlen(format) + 12 * directives + 1];
    void *packed[directives + 1];
    WideTarget wide[directives + 1];
    Call call = {rewritten, (char *)packed};
    int fields = 0;
    for (const char *c = format; *c;) {
        *call.format++ = *c;
        if (*c++ != '%') continue;
        bool isStored = *c != '*' && *c != '%';
        const char *modifiers = c;
        c += strspn(c, "*m0123456789");
        call.write(modifiers, c - modifiers);
        const char *length = c;
        bool isLong = readLength(c) == 8;
        if (!*c) break;
        void *target = isStored && next < count ? load<void *>(values[next]) : nullptr;
        unsigned bytes = target ? kinds[next] & SizeMask : 0;
        next += isStored;
        if (isStored && strchr("sc[", *c) && next < count && kinds[next] == Kinds<BufferSize>::list[0]) {
            unsigned capacity = load<unsigned>(values[next++]);
            if (*c != 'c' && length == modifiers) call.format += sprintf(call.format, "%u", capacity - 1);
        }
        if (isLong && strchr("diuoxX", *c)) {
            call.write("ll");
            if (isStored && bytes < 8) {
                wide[wideCount] = {0, (int32_t *)target, fields};
                target = &wide[wideCount++].value;
            }
        } else {
            call.write(length, c - length);
        }
        if (isStored) call.pass(target);
        fields += isStored && *c != 'n';
        const char *end = c;
        if (*c == '[') end = strchrnul(c + 1 + (c[1] == '^') + (c[1 + (c[1] == '^')] == ']'), ']');
        if (*end) end++;
        call.write(c, end - c);
        c = end;
    }
    *call.format = 0;
    int read = text ? vsscanf(text, rewritten, (va_list)packed) : vfscanf(stream, rewritten, (va_list)packed);
    for (size_t i = 0; i < wideCount && wide[i].field < read; i++) {
        if (wide[i].value < INT32_MIN || wide[i].value > UINT32_MAX)
            __curun_warn_of_width("the number that this reads doesn't fit its variable");
        *wide[i].target = wide[i].value;
    }
    return read;
}

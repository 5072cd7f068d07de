// Device printf and assert. Each appends a record to a buffer that the host can read, even after a fault.
// src/runtime/device-output.ts formats the records.

struct OutputBuffer {
    unsigned used, capacity, dropped, unused;
};

// After it come the arguments, the format, and the text of each %s, the last two ending in zeros.
struct Record {
    volatile unsigned bytes; // Written last: zero means that the record is still being filled.
    unsigned short isAssertion, arguments;
};

extern "C" {
__device__ OutputBuffer *__curun_output;
__device__ __attribute__((noreturn)) void __curun_fault_assert();
}

// What may stand between a % and its conversion. The host skips the same characters.
static __device__ bool isModifier(char c) {
    bool isFlag = c == '-' || c == '+' || c == ' ' || c == '#' || c == '.' || c == '*';
    bool isLength = c == 'h' || c == 'l' || c == 'L' || c == 'z' || c == 'j' || c == 't';
    return isFlag || isLength || (c >= '0' && c <= '9');
}

// Returns the size of the text, with its zero. With nowhere to copy to, it only measures.
static __device__ unsigned copyText(char *to, const char *text, unsigned most) {
    unsigned length = 0;
    for (; text && length < most && text[length]; length++)
        if (to) to[length] = text[length];
    if (to) to[length] = 0;
    return length + 1;
}

static __device__ CURUN_OUT_OF_LINE unsigned copyTexts(char *to, const char *format,
                                                       const unsigned long long *arguments, unsigned count) {
    unsigned bytes = copyText(to, format, UINT_MAX), next = 0;
    for (const char *c = format; *c; c++) {
        if (*c != '%') continue;
        unsigned precision = UINT_MAX;
        for (c++; isModifier(*c); c++) {
            if (*c == '.') precision = 0;
            if (precision != UINT_MAX && *c >= '0' && *c <= '9') precision = 10 * precision + (*c - '0');
            if (*c == '*' && precision != UINT_MAX && next < count) precision = arguments[next];
            if (*c == '*') next++;
        }
        if (!*c) break;
        if (*c == 's' && next < count)
            bytes += copyText(to ? to + bytes : to, (const char *)arguments[next], precision);
        if (*c != '%') next++;
    }
    return bytes;
}

static __device__ CURUN_OUT_OF_LINE void append(bool isAssertion, const char *format,
                                                const unsigned long long *arguments, unsigned count) {
    OutputBuffer *buffer = __curun_output;
    unsigned bytes = (sizeof(Record) + 8 * count + copyTexts(nullptr, format, arguments, count) + 7) & ~7;
    // Looking first keeps the counter from wrapping around in a kernel that prints without end.
    unsigned offset = *(volatile unsigned *)&buffer->used;
    if (offset < buffer->capacity) offset = atomicAdd(&buffer->used, bytes);
    if (offset + bytes > buffer->capacity) {
        atomicAdd(&buffer->dropped, 1);
        return;
    }
    Record *record = (Record *)((char *)(buffer + 1) + offset);
    record->isAssertion = isAssertion;
    record->arguments = count;
    unsigned long long *slots = (unsigned long long *)(record + 1);
    for (unsigned i = 0; i < count; i++) slots[i] = arguments[i];
    copyTexts((char *)(slots + count), format, arguments, count);
    __threadfence_system();
    record->bytes = bytes;
}

extern "C" __device__ CURUN_OUT_OF_LINE void __curun_printf(const char *format, const unsigned long long *arguments,
                                                            unsigned count) {
    append(false, format, arguments, count);
}

static __device__ CURUN_OUT_OF_LINE void reportAssertion(const char *condition, const char *file, int line,
                                                         const char *function) {
    const unsigned long long arguments[] = {(size_t)file, (unsigned)line,   (size_t)function, blockIdx.x,
                                            blockIdx.y,   blockIdx.z,       threadIdx.x,      threadIdx.y,
                                            threadIdx.z,  (size_t)condition};
    append(true, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", arguments, 10);
    __threadfence_system();
}

extern "C" __device__ void __curun_assert_fail(const char *condition, const char *file, int line,
                                               const char *function) {
    reportAssertion(condition, file, line, function);
    __curun_fault_assert();
}

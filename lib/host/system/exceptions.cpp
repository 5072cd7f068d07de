// The part of the Itanium C++ ABI that throws and catches, over WebAssembly's exceptions.
#include "runtime.h"
#include <__exception/exception.h>
#include <__exception/operations.h>
#include <__exception/terminate.h>
#include <stdint.h>
#include <stdlib.h>
#include <typeinfo>

extern "C" {
// Whether any function on the stack has a handler. It remembers the place, for the report below.
bool __curunMayBeCaught();
void __curunReportUncaught(const char *mangledType, const char *what);

// The compiler fills in the first two before it calls the personality, and reads the third after.
thread_local struct {
    unsigned landingPad;
    const uint8_t *table;
    int selector;
} __wasm_lpad_context;
}

namespace {
// The virtual functions of libc++abi's type_info objects.
struct CatchableType : std::type_info {
    virtual void unused1() const;
    virtual void unused2() const;
    virtual bool canCatch(const std::type_info *thrown, void *&object) const;
};

// Stands before the thrown object. A flight, a handler and an exception_ptr each hold a reference.
struct alignas(16) Exception {
    const std::type_info *type;
    void *(*destroy)(void *);
    unsigned references;
    // The part of the object that the chosen handler wants.
    void *adjusted;

    static Exception *of(void *object) { return (Exception *)object - 1; }
    void *object() { return this + 1; }

    bool matches(const std::type_info *handler) {
        void *part = object();
        if (handler && !static_cast<const CatchableType *>(handler)->canCatch(type, part)) return false;
        adjusted = part;
        return true;
    }
};

struct Handler {
    Exception *exception;
    Handler *outer;
};

thread_local Handler *innermost;
thread_local Exception *lastThrown;
thread_local unsigned inFlight;

[[noreturn]] void launch(Exception *exception);

uintptr_t readUnsigned(const uint8_t *&at) {
    uintptr_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        value |= (*at & 127) << shift;
        if (*at++ < 128) return value;
    }
}

intptr_t readSigned(const uint8_t *&at) {
    const uint8_t *start = at;
    intptr_t value = readUnsigned(at), unused = 32 - 7 * (at - start);
    return unused > 0 ? value << unused >> unused : value;
}

// Finds the first handler of a landing pad that takes the exception, in the table that the compiler wrote.
int selectHandler(Exception *exception, const uint8_t *at, unsigned landingPad) {
    constexpr uint8_t Omitted = 0xff;
    if (at[1] == Omitted) return 0;
    at += 2;
    uintptr_t toTypes = readUnsigned(at);
    auto types = (const std::type_info *const *)(at++ + toTypes);
    uintptr_t toActions = readUnsigned(at), action = 0;
    const uint8_t *actions = at + toActions;
    for (unsigned pad = 0; pad <= landingPad; pad++) readUnsigned(at), action = readUnsigned(at);
    if (action == 0) return 0;
    for (at = actions + action - 1;;) {
        int selector = readSigned(at);
        if (selector > 0 && exception->matches(types[-selector])) return selector;
        const uint8_t *link = at;
        intptr_t toNext = readSigned(at);
        if (toNext == 0) return 0;
        at = link + toNext;
    }
}

void reportTermination() {
    Exception *exception = inFlight ? lastThrown : innermost ? innermost->exception : nullptr;
    if (exception) {
        bool hasText = exception->matches(&typeid(std::exception));
        __curunReportUncaught(exception->type->name(),
                              hasText ? ((std::exception *)exception->adjusted)->what() : nullptr);
    } else {
        __curunReport(Severity::Error, "terminate called without an active exception",
                      "a std::thread must be joined or detached before it is destroyed");
    }
    __curunStop(AbortStatus);
}

__attribute__((constructor(102))) void installTerminateHandler() { std::set_terminate(reportTermination); }
} // namespace

extern "C" {
void *__cxa_allocate_exception(size_t bytes) noexcept {
    void *memory = malloc(sizeof(Exception) + bytes);
    if (!memory) std::terminate();
    return ((Exception *)memory)->object();
}

void __cxa_free_exception(void *object) noexcept { free(Exception::of(object)); }

void *__cxa_init_primary_exception(void *object, std::type_info *type, void *(*destroy)(void *)) noexcept {
    return &(*Exception::of(object) = {type, destroy, 0, object});
}

void __cxa_increment_exception_refcount(void *object) noexcept {
    if (object) Exception::of(object)->references++;
}

void __cxa_decrement_exception_refcount(void *object) noexcept {
    if (!object || --Exception::of(object)->references > 0) return;
    if (Exception::of(object)->destroy) Exception::of(object)->destroy(object);
    __cxa_free_exception(object);
}

[[noreturn]] void __cxa_throw(void *object, std::type_info *type, void *(*destroy)(void *)) {
    launch((Exception *)__cxa_init_primary_exception(object, type, destroy));
}

[[noreturn]] void __cxa_rethrow() {
    if (!innermost) std::terminate();
    launch(innermost->exception);
}

void __cxa_rethrow_primary_exception(void *object) {
    if (object) launch(Exception::of(object));
}

int _Unwind_CallPersonality(void *exception) {
    auto &context = __wasm_lpad_context;
    context.selector = selectHandler((Exception *)exception, context.table, context.landingPad);
    return 0;
}

void *__cxa_get_exception_ptr(void *exception) noexcept { return ((Exception *)exception)->adjusted; }

void *__cxa_begin_catch(void *exception) noexcept {
    Handler *handler = (Handler *)malloc(sizeof(Handler));
    if (!handler) std::terminate();
    *handler = {(Exception *)exception, innermost};
    innermost = handler;
    inFlight--;
    return __cxa_get_exception_ptr(exception);
}

void __cxa_end_catch() {
    Handler ended = *innermost;
    free(innermost);
    innermost = ended.outer;
    __cxa_decrement_exception_refcount(ended.exception->object());
}

void *__cxa_current_primary_exception() noexcept {
    void *object = innermost ? innermost->exception->object() : nullptr;
    __cxa_increment_exception_refcount(object);
    return object;
}

const std::type_info *__cxa_current_exception_type() { return innermost ? innermost->exception->type : nullptr; }
unsigned __cxa_uncaught_exceptions() noexcept { return inFlight; }

// For an exception that has left `main`.
__attribute__((export_name("terminate"))) void __curun_terminate() { std::terminate(); }
}

namespace {
void launch(Exception *exception) {
    exception->references++;
    lastThrown = exception;
    inFlight++;
    // Under Linux no destructor runs for an exception that nothing will catch.
    if (!__curunMayBeCaught()) std::terminate();
    __builtin_wasm_throw(0, exception);
    __builtin_unreachable();
}
} // namespace

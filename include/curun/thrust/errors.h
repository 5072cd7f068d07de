// The exceptions that Thrust throws when a CUDA call fails.
#pragma once

#include <cuda_runtime.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string>
#include <system_error>

namespace thrust {
namespace system {
using std::errc;
using std::error_category;
using std::error_code;
using std::error_condition;
using std::generic_category;
using std::system_category;
using std::system_error;

inline const error_category &cuda_category() {
    static const struct : error_category {
        const char *name() const noexcept override { return "cuda"; }
        std::string message(int code) const override {
            return std::string(cudaGetErrorName(cudaError_t(code))) + ": " + cudaGetErrorString(cudaError_t(code));
        }
    } category{};
    return category;
}

namespace detail {
class bad_alloc : public std::bad_alloc {
    std::string text;

public:
    explicit bad_alloc(const std::string &cause) : text("std::bad_alloc: " + cause) {}
    const char *what() const noexcept override { return text.c_str(); }
};
} // namespace detail
} // namespace system

using system::cuda_category;
using system::errc;
using system::error_category;
using system::error_code;
using system::error_condition;
using system::generic_category;
using system::system_category;
using system::system_error;

namespace detail {
template <class Exception> [[noreturn]] void raise(const Exception &exception) {
#ifdef __cpp_exceptions
    throw exception;
#else
    fprintf(stderr, "Thrust failed: %s\n", exception.what());
    abort();
#endif
}

inline void check(cudaError_t status, const char *action) {
    if (status == cudaSuccess) return;
    cudaGetLastError();
    detail::raise(system_error(status, cuda_category(), action));
}

enum class Memory { device, managed, pinned };

inline void *allocateBytes(Memory kind, size_t bytes) {
    void *memory = nullptr;
    if (bytes == 0) return memory;
    cudaError_t status = kind == Memory::device    ? cudaMalloc(&memory, bytes)
                         : kind == Memory::managed ? cudaMallocManaged(&memory, bytes)
                                                   : cudaMallocHost(&memory, bytes);
    if (status == cudaSuccess) return memory;
    cudaGetLastError();
    detail::raise(system::detail::bad_alloc(cuda_category().message(status)));
}
} // namespace detail
} // namespace thrust

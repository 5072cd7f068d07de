// What every routine needs: the handle, scalar arguments, argument checks, and a way to get its C name.
#pragma once

#include "../numeric_support.h"
#include <cublas_v2.h>
#include <initializer_list>

struct cublasContext {
    cudaStream_t stream = nullptr;
    cublasPointerMode_t pointerMode = CUBLAS_POINTER_MODE_HOST;
    cublasAtomicsMode_t atomicsMode = CUBLAS_ATOMICS_NOT_ALLOWED;
    cublasMath_t mathMode = CUBLAS_DEFAULT_MATH;
    curun::Scratch scratch;
};

namespace curun::blas {
using Handle = cublasHandle_t;
using Status = cublasStatus_t;
using Operation = cublasOperation_t;
using Fill = cublasFillMode_t;
using Side = cublasSideMode_t;
using Diagonal = cublasDiagType_t;
constexpr Status Success = CUBLAS_STATUS_SUCCESS;

// An alpha or a beta. One that is on the device is read when the kernel runs.
template <class T> struct Scalar {
    T value;
    const void *onDevice = nullptr;
    bool isReal = false, isHalf = false, isConjugated = false;

    Scalar(Real<T> constant) : value(fromParts<T>(constant)) {}

    template <class Given>
    Scalar(Handle handle, const Given *pointer) : value(), isReal(!Complex<Given>), isHalf(sizeof(Given) == 2) {
        if (handle->pointerMode == CUBLAS_POINTER_MODE_DEVICE)
            onDevice = pointer;
        else
            value = read(pointer);
    }

    CURUN_SHARED T read(const void *pointer) const {
        if constexpr (__is_same(T, float))
            if (isHalf) return *(const __half *)pointer;
        return Complex<T> && isReal ? fromParts<T>(*(const Real<T> *)pointer) : *(const T *)pointer;
    }

    // A choice between the two would become a choice of address, and put the kernel's whole argument in local memory.
    CURUN_SHARED T get() const { return conjugate(value + (onDevice ? read(onDevice) : T{}), isConjugated); }
};

// What beta scales is not read when beta is zero, so it may hold anything.
template <class T> CURUN_SHARED void accumulate(T &target, T term, T beta) {
    if (beta == T{})
        target = term;
    else
        target = term + beta * target;
}

// Lanes are known to read neighbours only where the steps are constants.
template <class Action> CURUN_SHARED void withSteps(int first, int second, Action action) {
    if (first == 1 && second == 1)
        action(1, 1);
    else
        action(first, second);
}

// With a negative step the first element is the last in memory.
template <class T> T *firstElement(T *x, int n, int step) { return step < 0 ? x - (n - 1) * step : x; }

template <class Job> Status run(Handle handle, void (*kernel)(Job), size_t blocks, unsigned threads, const Job &job) {
    return launch(kernel, blocks, threads, handle->stream, job) ? Success : CUBLAS_STATUS_EXECUTION_FAILED;
}

// For a kernel that calls placeInMatrix().
template <class Job>
Status runOverMatrix(Handle handle, void (*kernel)(Job), int rows, size_t columns, const Job &job) {
    return run(handle, kernel, groupsOf(2 * WarpSize, rows) * columns, 2 * WarpSize, job);
}

// What must hold of the argument at a position, counted as in the Fortran BLAS.
struct Demand {
    int position;
    bool holds;
};

// Reports the first that fails as the Fortran BLAS does. The letter, unless null, starts the routine's name.
Status checkArguments(char letter, const char *routine, std::initializer_list<Demand> demands);

template <class T>
constexpr char LetterOf = Complex<T>       ? (sizeof(T) == 8 ? 'C' : 'Z')
                          : sizeof(T) == 2 ? 'H'
                          : sizeof(T) == 4 ? 'S'
                                           : 'D';

inline bool isValid(Operation operation) { return unsigned(operation) <= CUBLAS_OP_C; }
inline bool isValid(Fill fill) { return unsigned(fill) <= CUBLAS_FILL_MODE_UPPER; }
inline bool isValid(Side side) { return unsigned(side) <= CUBLAS_SIDE_RIGHT; }
inline bool isValid(Diagonal diagonal) { return unsigned(diagonal) <= CUBLAS_DIAG_UNIT; }
inline bool spans(int leading, int rows) { return leading >= 1 && leading >= rows; }
} // namespace curun::blas

#define CURUN_TRY(...)                                                                                                 \
    if (cublasStatus_t status = (__VA_ARGS__)) return status

#define CURUN_CHECK(routine, ...) CURUN_TRY(checkArguments(LetterOf<T>, routine, {__VA_ARGS__}))

// Defines a routine as a call of a function that takes the same arguments. The header's declaration gives their types.
#define CURUN_ROUTINE(name, ...)                                                                                       \
    template <class> struct name##Routine;                                                                             \
    template <class... Arguments> struct name##Routine<cublasStatus_t(cublasHandle_t, Arguments...)> {                 \
        __attribute__((used)) friend cublasStatus_t cublas##name##_v2(cublasHandle_t handle, Arguments... arguments) { \
            return handle ? __VA_ARGS__(handle, arguments...) : CUBLAS_STATUS_NOT_INITIALIZED;                         \
        }                                                                                                              \
    };                                                                                                                 \
    template struct name##Routine<decltype(cublas##name##_v2)>;                                                        \
    auto *name##Address = cublas##name##_v2;

#define CURUN_FOR_REAL_TYPES(define) define(S, float) define(D, double)
#define CURUN_FOR_COMPLEX_TYPES(define) define(C, cuComplex) define(Z, cuDoubleComplex)
#define CURUN_FOR_ALL_TYPES(define) CURUN_FOR_REAL_TYPES(define) CURUN_FOR_COMPLEX_TYPES(define)

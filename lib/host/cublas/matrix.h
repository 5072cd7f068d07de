// One description of every way that the BLAS stores a matrix, so that a few kernels serve all the rarer routines.
#pragma once

#include "context.h"

namespace curun::blas {
// What the half that isn't stored holds.
enum class Mirror { Zero, Symmetric, Hermitian };

template <class T> struct Matrix {
    T *origin;
    int rowStep, columnStep;
    // How many diagonals are stored on each side of the main one.
    int below = INT32_MAX, above = INT32_MAX;
    // Whether each packed column is one longer (1) or shorter (-1) than the last.
    int growth = 0;
    Mirror mirror = Mirror::Zero;
    bool hasUnitDiagonal = false, isTransposed = false, isConjugated = false;

    static Matrix general(const T *start, int leading) { return {(T *)start, 1, leading}; }
    static Matrix vector(const T *start, int n, int step) { return {firstElement((T *)start, n, step), step, 0}; }
    static Matrix band(const T *start, int leading, int below, int above) {
        return {(T *)start + above, 1, leading - 1, below, above};
    }

    static Matrix half(Fill fill, const T *start, int leading) {
        bool isLower = fill == CUBLAS_FILL_MODE_LOWER;
        return {(T *)start, 1, leading, isLower ? INT32_MAX : 0, isLower ? 0 : INT32_MAX};
    }

    static Matrix halfBand(Fill fill, const T *start, int leading, int diagonals) {
        return fill == CUBLAS_FILL_MODE_LOWER ? band(start, leading, diagonals, 0) : band(start, leading, 0, diagonals);
    }

    static Matrix packed(Fill fill, const T *start, int n) {
        Matrix matrix = half(fill, start, fill == CUBLAS_FILL_MODE_LOWER ? n : 0);
        matrix.growth = fill == CUBLAS_FILL_MODE_LOWER ? -1 : 1;
        return matrix;
    }

    Matrix with(Mirror kind) const {
        Matrix matrix = *this;
        matrix.mirror = kind;
        return matrix;
    }

    Matrix with(Diagonal diagonal) const {
        Matrix matrix = *this;
        matrix.hasUnitDiagonal = diagonal == CUBLAS_DIAG_UNIT;
        return matrix;
    }

    CURUN_SHARED Matrix under(Operation operation) const {
        Matrix matrix = *this;
        matrix.isTransposed ^= operation != CUBLAS_OP_N;
        matrix.isConjugated ^= operation == CUBLAS_OP_C;
        return matrix;
    }

    // These two ignore transposition.
    CURUN_SHARED bool stores(int i, int j) const { return (i - j <= below) & (j - i <= above); }
    CURUN_SHARED T &stored(int i, int j) const {
        return origin[i * rowStep + j * columnStep + growth * (j * (j + 1) / 2)];
    }

    CURUN_SHARED T operator()(int row, int column) const {
        int i = isTransposed ? column : row, j = isTransposed ? row : column;
        bool isMirrored = mirror != Mirror::Zero && !stores(i, j), isHermitian = mirror == Mirror::Hermitian;
        int storedRow = isMirrored ? j : i, storedColumn = isMirrored ? i : j;
        T value{};
        if (stores(storedRow, storedColumn)) value = stored(storedRow, storedColumn);
        if (i == j && (hasUnitDiagonal | isHermitian)) value = fromParts<T>(hasUnitDiagonal ? 1 : realPart(value));
        return conjugate(value, isConjugated != (isMirrored & isHermitian));
    }
};

// The operation that turns one stored half into the other.
inline Operation reflectionOf(Mirror mirror) { return mirror == Mirror::Hermitian ? CUBLAS_OP_C : CUBLAS_OP_T; }

// C = alpha A B + beta C, in the part of C that is stored. A is m by k.
template <class T> struct Product {
    int m, n, k;
    Scalar<T> alpha;
    Matrix<T> a, b;
    Scalar<T> beta;
    Matrix<T> c;
};
template <class T> Status compute(Handle handle, const Product<T> &product);

// C = alpha A + beta B, or with `isProduct` their product element by element.
template <class T> struct Elementwise {
    int m, n;
    Scalar<T> alpha;
    Matrix<T> a;
    Scalar<T> beta;
    Matrix<T> b, c;
    bool isProduct = false;
};
template <class T> Status compute(Handle handle, const Elementwise<T> &elementwise);

// Overwrites the m by n matrix B with the X for which A X = alpha B. A is triangular.
template <class T> struct System {
    int m, n;
    Scalar<T> alpha;
    Matrix<T> a, b;
};
template <class T> Status compute(Handle handle, const System<T> &system);

// Moves an operand to scratch memory, so that the result can overwrite it.
template <class T> Status setAside(Handle handle, int m, int n, Matrix<T> &matrix) {
    Matrix<T> original = matrix;
    matrix = Matrix<T>::general(handle->scratch.reserve<T>(1ULL * m * n), m);
    return matrix.origin ? compute(handle, Elementwise<T>{m, n, 1, original, 0, original, matrix})
                         : CUBLAS_STATUS_ALLOC_FAILED;
}

// C = alpha A B' + alpha' B A' + beta C, where ' is C's reflection.
template <class T> Status addBothWays(Handle handle, Product<T> first) {
    Operation reflection = reflectionOf(first.c.mirror);
    Product<T> second{first.m, first.n, first.k, first.alpha, first.b.under(reflection), first.a.under(reflection),
                      1,       first.c};
    second.alpha.isConjugated = reflection == CUBLAS_OP_C;
    CURUN_TRY(compute(handle, first));
    return compute(handle, second);
}
} // namespace curun::blas

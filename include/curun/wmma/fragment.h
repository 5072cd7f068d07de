// Fragments: matrices spread over a warp. CUDA leaves it open which lane holds what; this is how an H100 does it.
//
// A warp is eight quads of lanes. Each quad holds every eighth row of A and of the result, and every eighth column of
// B. The four lanes of a quad share out each of these lines.
#pragma once

namespace nvcuda {
namespace wmma {
struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}
} // namespace wmma
} // namespace nvcuda

namespace __curun {
template <class T> struct Stored {
    typedef T type;
};
template <> struct Stored<nvcuda::wmma::precision::tf32> {
    typedef float type;
};

// A or B, as `Lines` rows or columns of K elements. A lane has a register's worth of neighbours at a time.
template <class T, int Lines, int K, bool isA> struct OperandPlan {
    static constexpr int Size = sizeof(typename Stored<T>::type), Run = Size < 4 ? 4 / Size : 1;
    static constexpr int Bands = Lines / 8, PerLine = K / 4, Runs = PerLine / Run, Count = Bands * PerLine;
    static constexpr bool PairsBands = Lines == 32 || (Lines == 16 && isA), HasRows = isA;

    CURUN_DEVICE int index(int band, int slot) {
        return slot % Run +
               Run * (PairsBands ? band % 2 + 2 * (slot / Run + Runs * (band / 2)) : slot / Run + Runs * band);
    }
    CURUN_DEVICE int alongLine(int laneInQuad, int slot) { return slot % Run + Run * (laneInQuad + 4 * (slot / Run)); }
};

// The result's lines are its rows, unless it is wider than it is high.
template <int M, int N> struct AccumulatorPlan {
    static constexpr bool HasRows = M >= N;
    static constexpr int Bands = (HasRows ? M : N) / 8, PerLine = (HasRows ? N : M) / 4, Count = Bands * PerLine;

    CURUN_DEVICE int index(int band, int slot) { return slot % 2 + 2 * (band + Bands * (slot / 2)); }
    CURUN_DEVICE int alongLine(int laneInQuad, int slot) { return slot % 2 + 2 * (laneInQuad + 4 * (slot / 2)); }
};

template <class Use, int M, int N, int K, class T> struct FragmentPlan;
template <int M, int N, int K, class T>
struct FragmentPlan<nvcuda::wmma::matrix_a, M, N, K, T> : OperandPlan<T, M, K, true> {};
template <int M, int N, int K, class T>
struct FragmentPlan<nvcuda::wmma::matrix_b, M, N, K, T> : OperandPlan<T, N, K, false> {};
template <int M, int N, int K, class T>
struct FragmentPlan<nvcuda::wmma::accumulator, M, N, K, T> : AccumulatorPlan<M, N> {};

template <class T, class... Choices> struct IsAnyOf {
    static constexpr bool value = false;
};
template <class T, class First, class... Rest> struct IsAnyOf<T, First, Rest...> {
    static constexpr bool value = __is_same(T, First) || IsAnyOf<T, Rest...>::value;
};

template <bool isResult, int M, int N, int K, class T> __host__ __device__ constexpr bool isFragment() {
    return K == 4 ? M == 8 && N == 8 && __is_same(T, double)
           : K == 8
               ? M == 16 && N == 16 && (isResult ? __is_same(T, float) : __is_same(T, nvcuda::wmma::precision::tf32))
               : K == 16 && M * N == 256 && M >= 8 && N >= 8 &&
                     (isResult ? IsAnyOf<T, __half, float, int>::value
                               : IsAnyOf<T, __half, __nv_bfloat16, signed char, unsigned char>::value);
}
} // namespace __curun

namespace nvcuda {
namespace wmma {
template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
    static_assert(__curun::isFragment<__is_same(Use, accumulator), M, N, K, T>(),
                  "there is no wmma fragment of this shape and type");
    static_assert(__is_same(Use, accumulator) == __is_same(Layout, void),
                  "matrix_a and matrix_b need row_major or col_major, and an accumulator has neither");

    typedef __curun::FragmentPlan<Use, M, N, K, T> __plan;
    typedef typename __curun::Stored<T>::type storage_element_type;
    typedef T element_type;

    // Operands of halves always have 16, and repeat themselves to fill them.
    enum {
        num_elements = __is_same(T, __half) && !__is_same(Use, accumulator) ? 16 : __plan::Count,
        num_storage_elements = num_elements
    };
    storage_element_type x[num_elements];
};
} // namespace wmma
} // namespace nvcuda

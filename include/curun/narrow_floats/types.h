// A narrow float and a pair of them. See define.h.

#define CURUN_MEMBER __host__ __device__ CURUN_INLINE

struct __align__(2) CURUN_NARROW {
    CURUN_NARROW() = default;
    CURUN_MEMBER constexpr CURUN_NARROW(const CURUN_NARROW_RAW &raw) : __x(raw.x) {}
    CURUN_MEMBER CURUN_NARROW(float x) : __x(CURUN_NARROW_FORMAT::nearest(x)) {}
    template <class T, typename __curun::OnlyNumbers<__is_arithmetic(T)>::type = 0>
    CURUN_MEMBER CURUN_NARROW(T x) : CURUN_NARROW(__curun::roundedToOdd(x)) {}

    CURUN_MEMBER operator float() const { return CURUN_NARROW_FORMAT::widen(__x); }

    // Volatile values are read and written by way of their bits.
    CURUN_MEMBER operator CURUN_NARROW_RAW() const { return {__x}; }
    CURUN_MEMBER operator CURUN_NARROW_RAW() const volatile { return {__x}; }
    CURUN_MEMBER CURUN_NARROW &operator=(const CURUN_NARROW_RAW &raw) { return __x = raw.x, *this; }
    CURUN_MEMBER void operator=(const CURUN_NARROW_RAW &raw) volatile { __x = raw.x; }

protected:
    unsigned short __x;
};

struct __align__(4) CURUN_NARROW_PAIR {
    CURUN_NARROW x, y;

    CURUN_NARROW_PAIR() = default;
    CURUN_MEMBER constexpr CURUN_NARROW_PAIR(const CURUN_NARROW &x, const CURUN_NARROW &y) : x(x), y(y) {}
    CURUN_MEMBER constexpr CURUN_NARROW_PAIR(const CURUN_NARROW_PAIR_RAW &raw)
        : x(CURUN_NARROW_RAW{raw.x}), y(CURUN_NARROW_RAW{raw.y}) {}

    CURUN_MEMBER operator CURUN_NARROW_PAIR_RAW() const { return __builtin_bit_cast(CURUN_NARROW_PAIR_RAW, *this); }
};

#undef CURUN_MEMBER

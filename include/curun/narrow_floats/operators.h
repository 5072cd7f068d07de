// The operators of a narrow float and of a pair. See define.h.

#define CURUN_ARITHMETIC_OPERATOR(T, symbol, function)                                                                 \
    CURUN_HOST_DEVICE T operator symbol(const T &a, const T &b) { return function(a, b); }                             \
    CURUN_HOST_DEVICE T &operator symbol## = (T & a, const T &b) { return a = function(a, b); }
#define CURUN_STEP_OPERATOR(T, symbol, function, one)                                                                  \
    CURUN_HOST_DEVICE T &operator symbol(T &a) { return a = function(a, one); }                                        \
    CURUN_HOST_DEVICE T operator symbol(T &a, int) {                                                                   \
        T before = a;                                                                                                  \
        symbol a;                                                                                                      \
        return before;                                                                                                 \
    }
#define CURUN_COMPARISON_OPERATOR(T, symbol, function)                                                                 \
    CURUN_HOST_DEVICE bool operator symbol(const T &a, const T &b) { return function(a, b); }
#define CURUN_OPERATORS(T, suffix, comparing, divide, one)                                                             \
    CURUN_HOST_DEVICE T operator+(const T &a) { return a; }                                                            \
    CURUN_HOST_DEVICE T operator-(const T &a) { return __hneg##suffix(a); }                                            \
    CURUN_ARITHMETIC_OPERATOR(T, +, __hadd##suffix)                                                                    \
    CURUN_ARITHMETIC_OPERATOR(T, -, __hsub##suffix)                                                                    \
    CURUN_ARITHMETIC_OPERATOR(T, *, __hmul##suffix)                                                                    \
    CURUN_ARITHMETIC_OPERATOR(T, /, divide)                                                                            \
    CURUN_STEP_OPERATOR(T, ++, __hadd##suffix, one)                                                                    \
    CURUN_STEP_OPERATOR(T, --, __hsub##suffix, one)                                                                    \
    CURUN_COMPARISON_OPERATOR(T, ==, comparing##eq##suffix)                                                            \
    CURUN_COMPARISON_OPERATOR(T, !=, comparing##neu##suffix)                                                           \
    CURUN_COMPARISON_OPERATOR(T, <, comparing##lt##suffix)                                                             \
    CURUN_COMPARISON_OPERATOR(T, <=, comparing##le##suffix)                                                            \
    CURUN_COMPARISON_OPERATOR(T, >, comparing##gt##suffix)                                                             \
    CURUN_COMPARISON_OPERATOR(T, >=, comparing##ge##suffix)

#ifdef CURUN_NARROW_OPERATORS
CURUN_OPERATORS(CURUN_NARROW, , __h, __hdiv, CURUN_NARROW(1.0f))
#endif
#ifdef CURUN_NARROW_PAIR_OPERATORS
CURUN_OPERATORS(CURUN_NARROW_PAIR, 2, __hb, __h2div, CURUN_NARROW_PAIR(1.0f, 1.0f))
#endif

#undef CURUN_OPERATORS
#undef CURUN_COMPARISON_OPERATOR
#undef CURUN_STEP_OPERATOR
#undef CURUN_ARITHMETIC_OPERATOR

"""Fits the math library's polynomials and prints lib/device/math/polynomials.h. Needs mpmath.

    python3 scripts/fit-polynomials.py > lib/device/math/polynomials.h && npm run format
"""
from mpmath import mp, mpf

mp.dps = 80
PRECISION = {"float": 24, "double": 53}
NODES = 72


def rounded(value, kind):
    with mp.workprec(PRECISION[kind]):
        return +value


def literal(value, kind):
    return f"{float(value):.8e}f" if kind == "float" else f"{float(value):.16e}"


def least_squares(xs, ys, weights, first, count):
    """The coefficients of x^first and the powers after it."""
    moments = [mp.fdot(weights, [x ** (2 * first + n) for x in xs]) for n in range(2 * count - 1)]
    gram = mp.matrix([moments[row : row + count] for row in range(count)])
    right = [mp.fdot(weights, [y * x ** (first + n) for x, y in zip(xs, ys)]) for n in range(count)]
    return list(mp.lu_solve(gram, right))


def fit(function, weight, low, high, degree, kind):
    """Returns the coefficients, lowest first, that come close to the least maximum of the weighted error, and that error."""
    xs = [(low + high + (high - low) * mp.cospi((i + mpf(0.5)) / NODES)) / 2 for i in range(NODES)]
    ys, scales = [function(x) for x in xs], [abs(weight(x)) for x in xs]

    # Lawson's method: weighing each node by its last error leads from least squares to minimax.
    weights = [scale**2 for scale in scales]
    for _ in range(8):
        trial = least_squares(xs, ys, weights, 0, degree + 1)[::-1]
        weights = [w * s * abs(mp.polyval(trial, x) - y) for w, s, x, y in zip(weights, scales, xs, ys)]
        total = sum(weights)
        weights = [w / total for w in weights]

    # Coefficients are rounded one at a time, so that the later ones make up for it.
    coefficients = []
    for power in range(degree + 1):
        coefficients.append(rounded(least_squares(xs, ys, weights, power, degree + 1 - power)[0], kind))
        ys = [y - coefficients[-1] * x**power for x, y in zip(xs, ys)]
    return coefficients, max(abs(y) * scale for y, scale in zip(ys, scales))


def polynomial(name, meaning, function, weight, low, high, **degrees):
    print(f"\n// {meaning}, on [{mp.nstr(mpf(low), 4)}, {mp.nstr(mpf(high), 4)}].")
    for kind, degree in degrees.items():
        coefficients, error = fit(function, weight, mpf(low), mpf(high), degree, kind)
        terms = ", ".join(literal(c, kind) for c in coefficients)
        print(f"CURUN_MATH {kind} {name}({kind} x) {{ // error 2^{float(mp.log(error, 2)):.1f}")
        print(f"    return horner(x, {terms});\n}}")


def of_root(function):
    return lambda x: function(mp.sqrt(x))


def erfcx(x):
    return mp.erfc(x) * mp.exp(x * x)


def erfcx_rest(x):
    a = 3 * (1 + x) / (1 - x)
    return (1 + 2 * a) * erfcx(a) - 1


def erfinv_ratio(w):
    x = mp.sqrt(-mp.expm1(-w))
    log_rest = -w - mp.log(1 + x)
    return mp.findroot(lambda y: mp.log(mp.erfc(y)) - log_rest, mp.sqrt(w)) / x


def stirling_rest(x):
    return mp.loggamma(x) - (x - mpf(0.5)) * mp.log(x) + x - mp.log(2 * mp.pi) / 2


def one(_):
    return 1


def exp_rest(x):
    return (mp.expm1(x) - x) / x**2


print("// Written by scripts/fit-polynomials.py. Each error is that of the fit, as it shows in the function that uses it.")
print('#pragma once\n\n#include "floats.h"\n\nnamespace math {')

polynomial("expPolynomial", "(e^x - 1 - x) / x^2", exp_rest, lambda x: x * x / mp.exp(x), -0.347, 0.347, float=4, double=9)
polynomial("expm1Polynomial", "The same, closer", exp_rest, lambda x: x, -0.347, 0.347, float=5, double=10)
polynomial("exp2Polynomial", "(2^x - 1) / x", lambda x: (2**x - 1) / x, lambda x: x / 2**x, -0.5, 0.5, float=5, double=10)
polynomial("logPolynomial", "(log(1 + x) - x) / x^2", lambda x: (mp.log1p(x) - x) / x**2,
           lambda x: x * x / mp.log1p(x), -0.293, 0.4143, float=8)
polynomial("atanhPolynomial", "(2 atanh(s) - 2s) / s^3 for x = s^2", of_root(lambda s: 2 * (mp.atanh(s) - s) / s**3),
           lambda x: x / 2, 0, 0.02944, float=3, double=6)
polynomial("atanhFifthPolynomial", "(2 atanh(s) - 2s - 2s^3 / 3) / s^5 for x = s^2",
           of_root(lambda s: 2 * (mp.atanh(s) - s - s**3 / 3) / s**5), lambda x: x * x / 2, 0, 0.02944, double=6)
polynomial("tanhPolynomial", "(tanh(a) - a) / a^3 for x = a^2", of_root(lambda a: (mp.tanh(a) - a) / a**3),
           lambda x: x, 0, 0.3907, float=4)
polynomial("sinPolynomial", "(sin(a) - a) / a^3 for x = a^2", of_root(lambda a: (mp.sin(a) - a) / a**3),
           lambda x: x, 0, 0.63, float=2, double=5)
polynomial("cosPolynomial", "(cos(a) - 1 + a^2 / 2) / a^4 for x = a^2", of_root(lambda a: (mp.cos(a) - 1 + a * a / 2) / a**4),
           lambda x: x * x, 0, 0.63, float=2, double=5)
polynomial("asinPolynomial", "(asin(a) - a) / a^3 for x = a^2", of_root(lambda a: (mp.asin(a) - a) / a**3),
           lambda x: x, 0, 0.25, float=4, double=12)
polynomial("atanPolynomial", "(atan(a) - a) / a^3 for x = a^2", of_root(lambda a: (mp.atan(a) - a) / a**3),
           lambda x: x, 0, 1, float=8, double=19)
polynomial("cbrtPolynomial", "The cube root of x", mp.cbrt, lambda x: 1 / mp.cbrt(x), 0.35, 2.83, float=4, double=4)
polynomial("erfPolynomial", "erf(a) / a - 1 for x = a^2", of_root(lambda a: mp.erf(a) / a - 1), one, 0, 1, float=6, double=12)
polynomial("logErfcPolynomial", "log(erfc(1 + x))", lambda x: mp.log(mp.erfc(1 + x)), lambda x: mp.erfc(1 + x), 0, 3, float=6)
polynomial("erfcxPolynomial", "(1 + 2a) erfcx(a) - 1 for x = (a - 3) / (a + 3)", erfcx_rest, one, -1, 1, float=12, double=24)
polynomial("erfinvCentralPolynomial", "erfinv(a) / a for x = -log(1 - a^2) - 3", lambda x: erfinv_ratio(x + 3), one,
           -3, 3.25, double=14)
polynomial("erfinvTailPolynomial", "erfinv(a) / (a sqrt(w)) for w = -log(1 - a^2) and x = w^(-1/4) - 0.4",
           lambda x: erfinv_ratio((x + 0.4) ** -4) * (x + 0.4) ** 2, one, -0.209, 0.233, double=18)
polynomial("lgammaPolynomial", "(lgamma(2 + x) - (1 - Euler's constant) x) / x^2",
           lambda x: (mp.loggamma(2 + x) - (1 - mp.euler) * x) / x**2, lambda x: x, -0.5, 0.5, double=18)
polynomial("stirlingPolynomial", "a (lgamma(a) - (a - 1/2) log(a) + a - log(2 pi) / 2) for x = 1 / a^2",
           of_root(lambda r: stirling_rest(1 / r) / r), mp.sqrt, 0, 1 / 64, double=6)

print("} // namespace math")

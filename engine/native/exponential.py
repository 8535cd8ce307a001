"""eˣ and its relatives, from + − × ÷ alone, so that every machine gets the same bits.

Write x = k·ln 2 + r, with k whole and r small. Then eˣ = 2ᵏ·eʳ, and to the last digit of a float
eʳ = (even + odd) / (even − odd), two short polynomials in r (Padé's approximant of degree 6).
Putting that fraction into each function leaves it with a single division.
"""

from .jit import inlined
from .simd import Lanes, everywhere, low_bits_as_exponent, spread, where

_LOG2_E = 1.4426950408889634
# ln 2 in two parts. The first has so few digits that k times it is exact.
_LN2_HIGH = 0.693145751953125
_LN2_LOW = 1.4286068203094173e-06
# Adding this rounds to a whole number k, and leaves 2ᵏ's exponent field in the low bits.
_ROUNDER = 1.5 * 2.0**52 + 1023


@inlined
def _split(a: float, u: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """2ᵏ, even and odd for x = a·u. Past ±709 they are nonsense, which the caller must replace."""
    rounded = u * (a * _LOG2_E) + _ROUNDER
    k = rounded - _ROUNDER
    r = (a * u - k * _LN2_HIGH) - k * _LN2_LOW
    r2 = r * r
    even = (1.0 + r2 * (5 / 44)) + (r2 * r2) * (1 / 792 + r2 * (1 / 665280))
    odd = r * 0.5 + (r * r2) * (1 / 66 + r2 * (1 / 15840))
    return low_bits_as_exponent(rounded), even, odd


@inlined
def exp(x: Lanes) -> Lanes:
    """For x up to 709."""
    power, even, odd = _split(1.0, x)
    return where(x < -709.0, 0.0, power * (even + odd) / (even - odd))


@inlined
def logistic(a: float, u: Lanes) -> Lanes:
    """eˣ / (eˣ + 1), which is 1 / (1 + e⁻ˣ), for x = a·u."""
    power, even, odd = _split(a, u)
    above = power * (even + odd)
    return where(abs(a * u) > 709.0, where(u > 0.0, 1.0, 0.0), above / (above + (even - odd)))


@inlined
def tanh(a: float, u: Lanes) -> Lanes:
    """tanh(a·u) = (eˣ − 1) / (eˣ + 1) for x = 2a·u, in a form that keeps all its digits near 0."""
    power, even, odd = _split(2.0 * a, u)
    less, more = power - 1.0, power + 1.0
    inside = (less * even + more * odd) / (more * even + less * odd)
    if everywhere(abs(2.0 * a * u) <= 80.0):  # The usual case, which needs no choosing.
        return inside
    return where(abs(a * u) > 40.0, where(u > 0.0, 1.0, -1.0), inside)


@inlined
def expm1(x: Lanes) -> Lanes:
    """eˣ − 1, with all its digits near 0. For x up to 709."""
    power, even, odd = _split(1.0, x)
    return where(x < -40.0, -1.0, ((power - 1.0) * even + (power + 1.0) * odd) / (even - odd))


@inlined
def log1p(x: Lanes) -> Lanes:
    """ln(1 + x) for x from 0 to 1, as 2(s + s³/3 + s⁵/5 + …) with s = x / (2 + x)."""
    s = x / (2.0 + x)
    series = spread(0.0)
    for n in range(35, 1, -2):  # s is at most 1/3, so later terms are below the last digit
        series = (series + 1.0 / n) * (s * s)
    return 2.0 * (s + s * series)

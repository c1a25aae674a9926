"""Finding where a test turns true. `locate` and `polish` only guess; `boundary` rests on the test alone."""

from collections.abc import Callable
from math import exp, inf, isfinite, log

from flint import arb, ctx


def boundary(test: Callable[[int], bool], guess: int, least: int, most: int) -> int | None:
    """An n near `guess` that passes while n - 1 fails or is below `least`. None if all that were tried fail."""
    low = high = min(max(guess, least), most)
    step = 1
    if test(high):
        while (low := max(high - step, least - 1)) >= least and test(low):
            high, step = low, step * max(2, step >> 8)
    else:
        while low < most and not test(high := min(low + step, most)):
            low, step = high, step * max(2, step >> 8)
        if low == most:
            return None
    while high - low > 1:
        spread = high.bit_length() - low.bit_length()
        middle = low << spread // 2 if low > 0 and spread > 2 else (low + high) // 2
        low, high = (low, middle) if test(middle) else (middle, high)
    return high


def locate(margin: Callable[[float], float], start: float, least: float, most: float, linear: bool) -> float | None:
    """Roughly the t at which `margin` falls through 0, by secants that a bracket keeps in check.

    The unknown is exp(t). `linear` says that the margin is nearer to a line in the unknown than in t.
    """
    low, high = -inf, inf
    t, stride = start, 1.0
    last_t = last = inf
    for count in range(400):
        value = margin(t)
        low, high = (t, high) if value > 0 else (low, t)
        if value == 0 or high - low < 1e-12:
            return t
        if low >= most or high <= least:
            return None
        step = inf
        if isfinite(value) and isfinite(last) and value != last:
            share = value / (last - value)
            step = share * (t - last_t)
            if linear and abs(step) < 30 and abs(t - last_t) < 30 and (ratio := 1 + share * (1 - exp(last_t - t))) > 0:
                step = log(ratio)
        if abs(step) < 1e-8:
            return t + step
        last_t, last = t, value
        bracketed = isfinite(high - low)
        if low < t + step < high and (count < 12 or count % 2) and (bracketed or abs(step) < 8 * stride):
            t += step
        elif bracketed:
            t = (low + high) / 2
        else:
            t += stride if value > 0 else -stride
            stride *= 2
        t = min(max(t, least), most)
        if last_t * t < 0 and not bracketed:
            t = 0.0  # many bounds stop being defined past 1
    return None


def polish(margin: Callable[[arb], arb], x: arb, known_bits: int, bits: int) -> arb:
    """Secant steps from x, good to about `known_bits`, until it is good to `bits`."""
    last_x = (x * (1 - arb((1, -min(known_bits, ctx.prec // 2))))).mid()
    last = margin(last_x)
    enough = arb((1, -bits * 2 // 3))  # the error after a step is about the step to the power 1.6
    for _ in range(24):
        if not (value := margin(x)).is_finite():
            return last_x
        step = (value * (x - last_x) / (last - value)).mid()
        if not abs(step) < x / 2:
            break
        last_x, last, x = x, value, (x + step).mid()
        if abs(step) < x * enough:
            break
    return x

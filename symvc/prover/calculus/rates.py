"""Limits as t grows, through rates of growth.

The rate of f is a number c and an exponent E such that f / exp(E) tends to c. Products add exponents, a sum takes the
larger one, and exponents are compared by a limit of their own, down to the iterated logarithms of t. Where leading
terms cancel, c is 0 and only bounds f; a sharp rate is then found by L'Hopital's rule.
"""

from typing import NamedTuple

from flint import fmpq

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.kernel.signs import POSITIVE
from symvc.prover.algebra import expand, factored
from symvc.prover.calculus.eventual import Trusting, body_of, eventually_from, rule, undecided, value_of
from symvc.prover.calculus.reshaping import collected, regrouped, thresholds, whole
from symvc.prover.comparison import comparison
from symvc.prover.context import Context
from symvc.prover.lemmas import instance
from symvc.prover.logic import (
    Stuck,
    attempt,
    chain,
    congruence,
    evident,
    first,
    linear,
    put,
    reflexive,
    required,
    right,
)
from symvc.prover.normal.driver import difference, same_fraction
from symvc.terms.build import ZERO, conj, eq, exp, floor, implies, ln, negation
from symvc.terms.differentiate import differentiate
from symvc.terms.term import INT, REAL, Term, call, lam, literal_power, make, mul, num, ordered, subterms, variables

_MOST_DERIVATIVES, _ANYWHERE = 7, fmpq(22, 7)
_CONTINUOUS = ("exp", "ln", "sqrt", "abs", "pow", "max", "min", "sin", "cos", "arctan", "erf")
_x, _y = variables("x y")


class Limit(NamedTuple):
    theorem: Theorem
    infinite: int = 0  # the sign of an infinite limit

    @property
    def value(self) -> Term:
        return value_of(self.theorem)


class Rate(NamedTuple):
    scale: Term
    theorem: Theorem

    @property
    def value(self) -> Term:
        return value_of(self.theorem)


class Tail:
    """What happens for large t, a variable that is new to the context."""

    def __init__(self, context: Context, t: Term) -> None:
        self.context, self.t, self.trusting = context, t, Trusting(context, t)
        self.known: dict[Term, Limit] = context.remember(("known limits", t), dict)  # of partial sums and integrals
        self.undecided = undecided(context)
        self._slow, self._derivatives = ln(ln(ln(t))), 0

    def far(self, term: Term) -> Context:
        """A context in which t is past the ends of the sums and integrals of `term`."""
        return self.context.ranging(self.t, *thresholds(self.t, term))

    def closed(self, theorem: Theorem) -> Theorem:
        """`theorem` holds eventually."""
        needs = [need for need in ordered(theorem.hypotheses) if self.t in need.free]
        self.context.search.spend(8 + 10 * len(needs))
        return eventually_from(self.t, theorem, *map(self.eventually, needs))

    def eventually(self, statement: Term) -> Theorem:
        def find() -> Theorem | None:
            shown = attempt(self._by_shape, statement)
            if shown is None and (far := self.far(statement).show(statement, 1)):
                return self.closed(far)
            return shown

        return required(self.context.remember(("eventually", self.t, statement), lambda: attempt(find)))

    def _by_shape(self, statement: Term) -> Theorem | None:
        t, args = self.t, statement.args
        if t not in statement.free:
            return self.closed(self.trusting.need(statement))
        if statement.op in ("or", "implies"):
            options = args if statement.op == "or" else (args[1], negation(args[0]))
            option = required(first(option for option in options if attempt(self.eventually, option)))
            return self.closed(linear(statement, self.trusting.need(option)))
        if statement.op == "and":
            return self.closed(rules.conjoin([self.trusting.need(part) for part in args]))
        if (sides := comparison(statement)) is None or sides.op == "eq":
            return None
        if self._height(sides.high) is not None and t not in sides.low.free and statement.op == "lt":
            return self.above(sides.high, self.limit(sides.high), sides.low)
        gap = sides.high if sides.low is ZERO else difference(sides.high, sides.low)
        rate = self.sharp(gap)
        side = self._direction(rate.value)
        if side < 0 and sides.op != "ne":
            return None
        sign = self.context.need(mul(side, rate.value) > 0)
        signed = rule(t, "grows-positive", rate.theorem, sign, f=gap, a=rate.value, E=rate.scale, s=side)
        low = ZERO if sides.low is ZERO else _y
        shape = call(args[0].op, _x, low) if statement.op == "not" else call(statement.op, low, _x)
        schema = implies(
            mul(side, _x if low is ZERO else _x - _y) > 0, negation(shape) if statement.op == "not" else shape
        )
        general = rules.instantiate(evident(schema), {_x: sides.high, _y: sides.low})
        return eventually_from(t, rules.apply(general, [rules.assume(body_of(t, signed))]), signed)

    def above(self, f: Term, limit: Limit, bound: Term) -> Theorem:
        """Eventually f > bound, as its limit is."""
        t = self.t
        if limit.infinite:
            return rule(t, "diverges-above", limit.theorem, f=f, a=bound)
        return rule(
            t, "tends-above", limit.theorem, self.context.need(limit.value > bound, 1), f=f, a=limit.value, c=bound
        )

    def _direction(self, value: Term) -> int:
        sign = self.context.sign(value)
        if sign and sign.is_strict:
            return sign.direction
        side = next((side for side in (1, -1) if self.context.show(mul(side, value) > 0, 1)), None)
        self.undecided += [value] * (side is None and bool(value.free))
        return required(side)

    def _height(self, term: Term) -> int | None:
        """How many logarithms of t make `term`."""
        inner = self._height(term.args[0]) if term.op == "ln" else None
        return 0 if term is self.t else None if inner is None else inner + 1

    def _tidy(self, theorem: Theorem) -> Theorem:
        normal = self.context.normal(value_of(theorem))
        if right(normal) is value_of(theorem):
            return theorem
        return rules.apply(congruence(theorem.statement, 1, normal), [theorem])

    def moved(self, theorem: Theorem, equation: Theorem) -> Theorem:
        """From the limit of the right side of an equation, that of the left."""
        (new, old), value = equation.statement.args, value_of(theorem)
        if new is old:
            return theorem
        equal = self.closed(rules.symmetric(equation))
        return rule(self.t, "tends-equal", theorem, equal, reflexive(value), f=old, g=new, a=value, b=value)

    def transferred(self, limit: Limit, equation: Theorem) -> Limit:
        if limit.infinite:
            scaled = mul(-limit.infinite, equation.statement.args[0])
            equation = congruence(exp(scaled), 0, congruence(scaled, 1, equation))
        return Limit(self.moved(limit.theorem, equation), limit.infinite)

    def limit(self, f: Term) -> Limit:
        def find() -> Limit | None:
            if self._height(f) is not None:
                inner = f is not self.t and self.limit(f.args[0]).theorem
                return Limit(
                    rule(self.t, "diverges-ln", inner, f=f.args[0]) if inner else instance("diverges-identity"), 1
                )
            finite = attempt(self.finite, f)
            return Limit(finite) if finite else self._infinite(f)

        return self.known.get(f) or required(self.context.remember(("limit", self.t, f), lambda: attempt(find)))

    def finite(self, f: Term) -> Theorem:
        def find() -> Theorem:
            rate = attempt(self._rescaled, f, self.rate(f), ZERO) or self._rescaled(f, self.sharp(f), ZERO)
            return rule(self.t, "grows-limit", rate.theorem, f=f, a=rate.value)

        if f in self.known or self._height(f) is not None:
            limit = self.limit(f)
            return required(None if limit.infinite else limit.theorem)
        return required(self._finite(f) or self.context.remember(("by rate", self.t, f), lambda: attempt(find)))

    def _infinite(self, f: Term) -> Limit:
        rate = self.sharp(f)
        side, scale = self._direction(rate.value), self.limit(rate.scale)
        sign = self.context.need(mul(-side, rate.value) < 0, 1)
        values = {"f": f, "a": rate.value, "E": rate.scale, "s": num(-side)}
        return Limit(rule(self.t, "grows-diverges", rate.theorem, scale.theorem, sign, **values), side)

    def _finite(self, f: Term) -> Theorem | None:
        """A finite limit that those of the parts settle."""

        def find() -> Theorem:
            self.context.search.spend(15)
            return self._tidy(required(self._from_parts(f)))

        return self.context.remember(("finite", self.t, f), lambda: attempt(find))

    def _from_parts(self, f: Term) -> Theorem | None:
        t = self.t
        if t not in f.free:
            return instance("tends-constant", a=f)
        if f in self.known or self._height(f) is not None:
            return self.finite(f)
        if equation := self._reshaped(f):
            return self.moved(required(self._finite(right(equation))), equation)
        if f.op in ("add", "mul"):
            one, other = map(self.finite, f.args)
            return rule(t, f"tends-{f.op}", one, other, f=f.args[0], g=f.args[1], a=value_of(one), b=value_of(other))
        if f.op not in _CONTINUOUS or any(t in arg.free for arg in f.args[1:]):
            return None
        inner = self.limit(f.args[0])
        if not inner.infinite:
            return self.image(inner.theorem, lambda_of(f, self.context.new_variable("x", REAL, f)))
        if f.op == "exp" and inner.infinite < 0:
            return self.moved(inner.theorem, congruence(f, 0, put(evident(eq(_x, 1 * _x)), x=f.args[0])))
        if f.op in ("erf", "arctan") and inner.infinite < 0:
            odd = instance(f"{f.op}-odd", x=f.args[0])
            return self.moved(self.finite(right(odd)), odd)
        return self.along(instance(f"{f.op}-limit"), f.args[0]) if f.op in ("erf", "arctan") else None

    def image(self, inner: Theorem, function: Term) -> Theorem:
        """The limit of a continuous function of something that converges."""
        x, value = self.context.new_variable("x", REAL, function, inner.statement), value_of(inner)
        continuous = self.trusting.meet(rules.instantiate(rules.continuous(function(x), x), {x: value}))
        return rules.apply(
            instance("limit-continuous", f=inner.statement.args[0], g=function, a=value), [inner, continuous]
        )

    def along(self, theorem: Theorem, path: Term) -> Theorem:
        """The same limit with `path`, which diverges, in place of t."""
        growing = instance("diverges-floor") if path is floor(self.t) else self.limit(path).theorem
        general = instance("tends-along", f=theorem.statement.args[0], a=value_of(theorem), g=lam(self.t, path))
        return rules.apply(general, [theorem, growing])

    def _reshaped(self, f: Term) -> Theorem | None:
        """An equation that brings `f` to the shapes that have rules."""
        args, trusting = f.args, self.trusting
        if f.op in ("add", "mul") and len(args) > 2:
            return regrouped(f)
        if f.op == "add" and args[0] is ZERO:
            return put(evident(eq(0 + _x, _x)), x=args[1])
        if f.op == "pow" and self.t in args[1].free:
            if attempt(self.eventually, args[0] > 0) is not None:
                return trusting.use("power-real", x=args[0], y=args[1])
            if self.t not in args[0].free and (null := self.context.show(eq(args[0], 0))):
                return chain(congruence(f, 0, null), trusting.use("power-of-zero", y=args[1]))
            self.undecided.append(args[0])
        if f.op in ("abs", "max", "min"):
            equation = instance(f.op, **dict(zip("xy", args, strict=False)))
            chosen = self._reshaped(right(equation))
            return chosen and chain(equation, chosen)
        if f.op == "ite":
            for case, value in ((args[0], args[1]), (negation(args[0]), args[2])):
                if attempt(self.eventually, case) is not None:
                    return linear(eq(f, value), trusting.need(case))
        return None

    def rate(self, f: Term) -> Rate:
        return required(self.context.remember(("rate", self.t, f), lambda: attempt(self._rate, f, False)))

    def sharp(self, f: Term) -> Rate:
        """A rate whose value is not 0, if one can be found."""
        rate = self.rate(f)
        if rate.value is not ZERO or self.t not in f.free:
            return rate

        def find() -> Rate | None:
            found = attempt(self._sharp, f, rate)
            if (found is None or found.value is ZERO) and f.op == "add" and not self._derivatives:
                # The parts may cancel exactly, by the laws of logarithms.
                if right(normal := self.far(f).normal(f)).size < f.size:
                    return self._equal(self.sharp(right(normal)), normal)
            return found

        return self.context.remember(("sharp", self.t, f), lambda: attempt(find)) or rate

    def _sharp(self, f: Term, weak: Rate) -> Rate | None:
        if f.op == "add":
            equation = collected(self.trusting, f, self._without_scale)
            if (factors := factored(right(equation))).factors != ((f, 1),):
                equation = chain(equation, same_fraction(self.trusting, right(equation), factors.term))
                return self._equal(self.sharp(right(equation)), equation)
        elif (closer := attempt(self._rate, f, True)) is not None:
            if closer.value is not ZERO:
                return closer
            weak = closer
        if self._derivatives >= _MOST_DERIVATIVES or self._slow in subterms(weak.scale):
            return weak
        self._derivatives += 1
        try:
            return attempt(self._by_lhopital, f, weak) or weak
        finally:
            self._derivatives -= 1

    def _made(self, theorem: Theorem) -> Rate:
        """The rate that `theorem` states, in tidy form."""
        f, inverse = body_of(self.t, theorem).args
        return self._equal(Rate(inverse.args[0].args[0], self._tidy(theorem)), reflexive(f))

    def _equal(self, rate: Rate, equation: Theorem) -> Rate:
        """From the rate of the right side of an equation, that of the left."""
        (new, old), scale = equation.statement.args, expand(rate.scale)
        if new is old and scale is rate.scale:
            return rate
        both = rules.conjoin([rules.symmetric(equation), same_fraction(self.trusting, rate.scale, scale)])
        values = {"f": old, "g": new, "E": rate.scale, "F": scale, "a": rate.value, "b": rate.value}
        return Rate(
            scale, rule(self.t, "grows-equal", rate.theorem, self.closed(both), reflexive(rate.value), **values)
        )

    def _rate(self, f: Term, sharp: bool) -> Rate | None:
        t, args, part = self.t, f.args, self.sharp if sharp else self.rate
        self.context.search.spend(20)
        if self._height(f) is not None:
            return self._equal(self.rate(exp(ln(f))), rules.symmetric(self.trusting.use("exp-ln", x=f)))
        if f.op == "exp" and self._height(args[0]) is not None:
            return Rate(args[0], rule(t, "grows-exp", f=args[0]))
        finite = self._finite(f)
        plain = finite and Rate(ZERO, rule(t, "grows-finite", finite, f=f, a=value_of(finite)))
        if plain and (plain.value is not ZERO or t not in f.free):
            return plain
        equation = self._reshaped(f) or self._without_scale(f)
        if f.op == "floor":
            return self._equal(
                self._of_sum(args[0], f - args[0]), same_fraction(self.trusting, f, args[0] + (f - args[0]))
            )
        if equation:
            return self._equal(part(right(equation)), equation)
        return attempt(self._by_operator, f, sharp) or plain or (None if f.op in ("add", "mul") else self._bounded(f))

    def _by_operator(self, f: Term, sharp: bool) -> Rate | None:
        t, args, part = self.t, f.args, self.sharp if sharp else self.rate
        match f.op:
            case "exp":
                return self._made(rule(t, "grows-exp", f=args[0]))
            case "add":
                return self._of_sum(*args)
            case "mul":
                one, other = map(part, args)
                values = {"a": one.value, "b": other.value, "E": one.scale, "F": other.scale}
                return self._made(rule(t, "grows-mul", one.theorem, other.theorem, f=args[0], g=args[1], **values))
            case "sqrt":
                base, sign = part(args[0]), self.eventually(args[0] >= 0)
                return self._made(rule(t, "grows-sqrt", base.theorem, sign, f=args[0], a=base.value, E=base.scale))
            case "factorial":
                return self._made(self.along(instance("stirling"), args[0]))
            case "pow" if args[1].sort == INT and t not in args[0].free and args[0] is not num(-1):
                size = call("abs", args[0])
                radius = (1 + size) / 2 if self.context.show(size < 1, 1) else 1 + size
                below = self.along(
                    self.trusting.use("grows-geometric", x=args[0], c=self.context.simple(radius)), args[1]
                )
                return self._made(
                    self.moved(below, rules.symmetric(rules.rewrite(body_of(t, below), [whole(args[1])])))
                )
            case "pow" if t not in args[1].free:
                base = (part if (literal_power(f) or 0) > 0 else self.sharp)(args[0])
                real = args[1].sort != INT or (args[1].op != "num" and self.context.has_sign(base.value, POSITIVE))
                name, exponent = ("grows-real-power", "p") if real else ("grows-power", "n")
                general = rule(t, name, f=args[0], a=base.value, E=base.scale, **{exponent: args[1]})
                return self._made(
                    rules.apply(general, [base.theorem, self.trusting.need(general.statement.args[0].args[1])])
                )
        return None

    def _bounded(self, f: Term) -> Rate:
        """Something between -1 and 1 is negligible beside anything that diverges, however slowly."""
        t, slow, claim = self.t, self._slow, conj(f >= -1, f <= 1)
        if f.op == "add":
            bounded = instance("floor-remainder", x=f.args[0].args[0])
        else:
            bounded = instance(f"{f.op}-range", x=f.args[0]) if f.op in ("sin", "cos") else self.far(f).need(claim)
        return Rate(slow, rule(t, "grows-bounded", self.closed(bounded), self.limit(slow).theorem, f=f, E=slow))

    def _without_scale(self, f: Term) -> Theorem | None:
        """ln g as the logarithm of something that converges, plus the exponent of g."""
        if f.op != "ln" or self.t not in f.free or self._height(f) is not None:
            return None
        scale = self.sharp(f.args[0]).scale
        return None if scale is ZERO else self.trusting.use("ln-scaled", x=f.args[0], y=scale)

    def _of_sum(self, f: Term, g: Term) -> Rate:
        one = self.rate(f)
        other = self._bounded(g) if g.op == "add" and g.args[0] is floor(f) else self.rate(g)
        if rescaled := attempt(self._rescaled, g, other, one.scale):
            other = rescaled
        else:
            one = self._rescaled(f, one, other.scale)
        values = {"f": f, "g": g, "a": one.value, "b": other.value, "E": one.scale}
        return Rate(one.scale, self._tidy(rule(self.t, "grows-add", one.theorem, other.theorem, **values)))

    def _rescaled(self, f: Term, rate: Rate, scale: Term) -> Rate:
        """The rate of `f` against a scale that is at least its own."""
        if rate.scale is scale:
            return rate
        ratio = self._ratio(rate.scale, scale)
        values = {"f": f, "a": rate.value, "b": value_of(ratio), "E": rate.scale, "F": scale}
        return Rate(scale, self._tidy(rule(self.t, "grows-rescale", rate.theorem, ratio, **values)))

    def _ratio(self, low: Term, high: Term) -> Theorem:
        """The finite limit of exp(low - high)."""
        t, heights = self.t, (self._height(low), self._height(high))
        if heights[0] is not None and heights[1] is not None:
            if heights[0] < heights[1]:
                raise Stuck
            below = low.args[0]
            step = rule(t, "ln-negligible", self.limit(below).theorem, f=below)
            if below is high:
                return step
            return rule(t, "negligible-chain", step, self._ratio(below, high), f=low, g=below, h=high)
        gap = same_fraction(self.trusting, difference(low, high), expand(low - high))
        finite = self._tidy(required(self._from_parts(exp(right(gap)))))
        return self.moved(finite, congruence(exp(difference(low, high)), 0, gap))

    def _slope(self, body: Term, unit: Term, shape: Term) -> tuple[Term, Theorem]:
        """The derivative of `body` in units of `unit`, and the theorem that states it as `shape` does."""
        slope = self.trusting.meet(rules.derivative(body, self.t))
        found = expand(slope.statement.args[2] / unit)
        equation = same_fraction(self.trusting, slope.statement.args[2], shape(found))
        return found, rules.apply(congruence(slope.statement, 2, equation), [slope])

    def _by_lhopital(self, f: Term, weak: Rate) -> Rate | None:
        t, unit = self.t, exp(weak.scale)
        if {point.moved(t, _ANYWHERE).sign(f) for point in self.context.samples[:3]} == {0}:
            return None  # no derivative of 0 is any better
        x = self.context.new_variable("x", REAL, f, unit, t)
        top, above = self._slope(f / unit, unit**-1, lam(x, x / unit))
        guess = self.sharp(top).scale
        pace = expand(differentiate(guess - weak.scale, t)[0])
        scale = expand(guess + ln(t) if attempt(self.finite, t * pace) else guess - self.sharp(pace).scale)
        for _ in range(2):
            smaller = exp(difference(scale, weak.scale))
            bottom, below = self._slope(smaller, smaller, lam(x, smaller * x))
            quotient = mul(top, bottom**-1)
            ratio = self.sharp(quotient)
            if (matched := attempt(self._rescaled, quotient, ratio, scale)) and matched.value is not ZERO:
                slopes = self.closed(rules.conjoin([above, below, self.trusting.nonzero(bottom)]))
                premises = [weak.theorem, self._ratio(scale, weak.scale), slopes, matched.theorem]
                values = {"f": f, "g": top, "h": bottom, "E": weak.scale, "F": scale, "a": matched.value}
                return Rate(scale, rule(t, "grows-lhopital", *premises, **values))
            scale = ratio.scale
        return None


def lambda_of(term: Term, x: Term) -> Term:
    """`term` as a function of its first argument."""
    return lam(x, make(term.op, (x, *term.args[1:])))

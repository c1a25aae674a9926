"""Suprema, from the axiom that a supremum lies between each value and each upper bound."""

from symvc.kernel import rules
from symvc.kernel.rules import Theorem
from symvc.library.expectation import follows, for_range, sizes
from symvc.library.quantifiers import fact, reason, witness
from symvc.library.registry import proves
from symvc.library.scripting import inductively
from symvc.prover.lemmas import instance
from symvc.prover.logic import assume_all, linear
from symvc.terms.build import TRUE, absolute, between, conj, eq, exists, forall, implies, summation
from symvc.terms.probability import attained, bounded_above, supremum
from symvc.terms.term import BOOL, INT, REAL, SEQUENCE, Term, lam, var, variables

x, y = variables("x y", "'a")
a, b, i, j = variables("a b i j", INT)
c, D, f, g = var("c"), var("D", ("'a", BOOL)), var("f", ("'a", REAL)), var("f", SEQUENCE)
least, bounded, inhabited = supremum(y, D(y), f(y)), bounded_above(y, D(y), f(y)), exists(y, D(y))
below = forall(y, implies(D(y), f(y) <= c))


@proves("some")
def some() -> Theorem:
    return reason(implies(D(x), inhabited))


@proves("sup-upper")
def sup_upper() -> Theorem:
    ceiling, above = witness(rules.assume(bounded))
    return follows(implies(conj(bounded, D(x)), f(x) <= least), above, instance("supremum", c=ceiling))


@proves("sup-least")
def sup_least() -> Theorem:
    member, inside = witness(rules.assume(inhabited))
    return follows(implies(conj(inhabited, below), least <= c), inside, instance("supremum", x=member))


@proves("sup-defined")
def sup_defined() -> Theorem:
    """Values that attain a maximum have a supremum."""
    best, is_best = witness(rules.assume(attained(y, D(y), f(y))))
    facts = [is_best, instance("some", x=best), fact("some", D=lam(c, below), x=f(best))]
    return follows(implies(attained(y, D(y), f(y)), conj(inhabited, bounded)), *facts)


@proves("size-sup")
def size_sup() -> Theorem:
    small = forall(y, implies(D(y), absolute(f(y)) <= c))
    member, inside = witness(rules.assume(inhabited))
    upper = rules.generalise(y, sizes(implies(D(y), f(y) <= c), rules.specialise(rules.assume(small), y)))
    facts = [inside, upper, instance("supremum", x=member), rules.specialise(rules.assume(small), member)]
    return follows(implies(conj(inhabited, small), absolute(least) <= c), *facts, close=sizes)


@proves("range-attained")
def range_attained() -> Theorem:
    """Among finitely many values, one is the largest."""

    def claim(end: Term) -> Term:
        return attained(i, between(a, i, end), g(i))

    def facts(m: Term) -> list[Theorem]:
        best, is_best = witness(rules.assume(claim(m)))
        below_best = rules.specialise(rules.conjunct(is_best, 1), i)
        cases = [(conj(claim(m), g(best) >= g(m + 1)), best, m + 1), (conj(claim(m), g(best) < g(m + 1)), m + 1, m + 1)]
        return [largest(case, choice, end, is_best, below_best) for case, choice, end in cases] + [largest(TRUE, a, a)]

    def largest(case: Term, choice: Term, end: Term, *known: Theorem) -> Theorem:
        each = linear(implies(between(a, i, end), g(i) <= g(choice)), *known, *assume_all(case))
        both = rules.conjoin([linear(between(a, choice, end), *known), rules.generalise(i, each)])
        is_largest = lam(j, conj(between(a, j, end), forall(i, implies(between(a, i, end), g(i) <= g(j)))))
        return rules.discharge(case, rules.apply(fact("some", D=is_largest, x=choice), [both]))

    return inductively(claim, a, b, facts, True)


@proves("range-sup")
def range_sup() -> Theorem:
    domain = between(a, i, b)
    best, is_best = witness(rules.apply(instance("range-attained"), [rules.assume(a <= b)]))
    equal = conj(a <= i, i <= b, eq(supremum(i, domain, g(i)), g(i)))
    facts = [is_best, fact("supremum", D=lam(i, domain), f=lam(i, g(i)), x=best, c=g(best))]
    return follows(implies(a <= b, exists(i, equal)), *facts, fact("some", D=lam(i, equal), x=best))


@proves("range-bounded")
def range_bounded() -> Theorem:
    domain = between(a, i, b)
    vacuous = reason(implies(b < a, bounded_above(i, domain, g(i))))
    facts = [instance("range-attained"), fact("sup-defined", D=lam(i, domain), f=lam(i, g(i)))]
    return linear(bounded_above(i, domain, g(i)), vacuous, *facts)


@proves("size-range-sup")
def size_range_sup() -> Theorem:
    best, is_best = witness(rules.apply(instance("range-sup"), [rules.assume(a <= b)]))
    facts = [instance("sum-above-term", f=lam(i, absolute(g(i))), k=best), for_range(sizes(absolute(g(i)) >= 0))]
    claim = absolute(supremum(i, between(a, i, b), g(i))) <= summation(i, a, b, absolute(g(i)))
    return follows(implies(a <= b, claim), is_best, *facts)

"""Which letters of a step are random."""

from symvc.terms.written import Formula


def with_random_variables(claim: Formula, given: list[Formula]) -> tuple[Formula, list[Formula], list[str]]:
    return claim, given, []

"""Short ways to write terms. Nothing here is simplified."""

from symvc.terms.term import INT, Operand, Term, call, lam, lift, make, num

TRUE, FALSE = make("and"), make("or")
ZERO, ONE, PI = num(0), num(1), make("pi")


def eq(left: Operand, right: Operand) -> Term:
    """Equality at any sort; between statements it is "exactly when"."""
    return call("eq", left, right)


def negation(statement: Term) -> Term:
    return call("not", statement)


def ne(left: Operand, right: Operand) -> Term:
    return negation(eq(left, right))


def conj(*statements: Term) -> Term:
    return statements[0] if len(statements) == 1 else make("and", statements)


def disj(*statements: Term) -> Term:
    return statements[0] if len(statements) == 1 else make("or", statements)


def conjuncts(statement: Term) -> tuple[Term, ...]:
    return statement.args if statement.op == "and" else (statement,)


def implies(condition: Term, conclusion: Term) -> Term:
    return call("implies", condition, conclusion)


def forall(variable: Term, body: Term) -> Term:
    return call("forall", lam(variable, body))


def exists(variable: Term, body: Term) -> Term:
    return negation(forall(variable, negation(body)))


def choose(variable: Term, body: Term) -> Term:
    """Some value for which `body` holds, if there is one."""
    return call("choose", lam(variable, body))


def between(lower: Operand, middle: Term, upper: Operand) -> Term:
    return conj(middle >= lower, middle <= upper)


def is_integer(term: Term) -> Term:
    return TRUE if term.sort == INT else eq(floor(term), term)


def ite(condition: Term, then: Operand, otherwise: Operand) -> Term:
    return call("ite", condition, then, otherwise)


def exp(x: Operand) -> Term:
    return call("exp", x)


def ln(x: Operand) -> Term:
    return call("ln", x)


def sqrt(x: Operand) -> Term:
    return call("sqrt", x)


def absolute(x: Operand) -> Term:
    return call("abs", x)


def floor(x: Operand) -> Term:
    return call("floor", x)


def factorial(n: Operand) -> Term:
    return call("factorial", n)


def binom(n: Operand, k: Operand) -> Term:
    return call("binom", n, k)


def summation(index: Term, lower: Operand, upper: Operand, body: Operand) -> Term:
    return call("sum", lam(index, lift(body)), lower, upper)


def product(index: Term, lower: Operand, upper: Operand, body: Operand) -> Term:
    return call("product", lam(index, lift(body)), lower, upper)

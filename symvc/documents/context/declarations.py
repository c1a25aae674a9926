"""What the prose says of a name in words: "a positive integer N", "X and Y are independent"."""

import re
from collections.abc import Iterator

from symvc.documents.context.sentences import INLINE
from symvc.documents.formulas import head, is_name, subjects
from symvc.latex.printer import latex
from symvc.terms.written import Formula, Kind, number, relation

MATRIX, VECTOR = "matrix", "vector"  # properties that only documents know

_ADJECTIVE = (
    r"positive|non-?negative|non-?zero|strictly|fixed|arbitrary|real(?:-valued)?|independent|i\.i\.d\.?|iid|bounded"
    r"|identically|distributed|discrete|continuous|square|symmetric|two|any|mutually|and(?= identically)"
)
_NOUN = r"integers?|natural numbers?|whole numbers?|(?:random )?vectors?|random variables?|matri(?:x|ces)|events?"
_NOUN += r"|reals?|numbers?|constants?|scalars?"
_ENGLISH = rf"(?:(?:{_ADJECTIVE}),? )*(?:{_NOUN}|positive|non-?negative|non-?zero|independent|i\.i\.d\.?|iid)"
_CHINESE = r"(?:正|非负|非零|相互|独立|同分布|的|任意)*(?:整数|实数|自然数|随机变量|向量|矩阵|事件|常数|正数|独立)"
_MORE = r"\s*(?:,? ?and|[,，、和与及])\s*"
_BEFORE = re.compile(rf"(?P<words>\b{_ENGLISH}|{_CHINESE})\s*(?P<others>(?:{INLINE}{_MORE})*)$", re.IGNORECASE)
_AFTER = re.compile(
    rf"(?P<others>(?:{_MORE}{INLINE})*)\s*(?:(?:be|is|are)(?: an?)? (?P<words>{_ENGLISH})\b"
    r"(?! (?:multiple|definite|semi|of|from))"
    rf"|(?:[均都]?[是为](?:一个)?|(?=相互|独立))(?P<chinese>{_CHINESE}))",
    re.IGNORECASE,
)
_NAMES_KIND = re.compile(rf"{_NOUN}|tive|zero|indep|i\.?i\.?d|数|量|阵|事件|独立", re.IGNORECASE)
_INTEGER_LETTERS = frozenset("ijklmnNMKTd")


def shown(statement: Formula) -> str:
    """A given in LaTeX."""
    if statement.kind is Kind.PROPERTY and statement.text in (MATRIX, VECTOR):
        return rf"{', '.join(map(latex, statement.args))} \text{{ is a {statement.text}}}"
    return latex(statement)


def may_declare(before: str, after: str) -> bool:
    return bool(_AFTER.match(after) or _NAMES_KIND.search(before[-120:]) and _BEFORE.search(before[-120:]))


def declared(formula: Formula, before: str, after: str) -> Iterator[Formula]:
    """The statements that the words around an inline formula make about its names."""
    names = subjects(formula)
    for found in (_BEFORE.search(before[-120:]), _AFTER.match(after)):
        if not found or not names:
            continue
        words = (found["words"] or found["chinese"]).lower()
        is_plural = not re.search(r"(?:integer|number|variable|vector|matrix|event|constant|scalar)$", words)
        if found["others"] and not is_plural:
            continue
        # In "t > 0 and N, k are integers" the first formula is a statement of its own.
        is_sure = not found["others"] or is_name(formula)
        yield from _statements([name for name in names if is_sure or head(name) in _INTEGER_LETTERS], words, formula)


def _statements(names: list[Formula], words: str, source: Formula) -> Iterator[Formula]:
    def says(pattern: str) -> bool:
        return bool(re.search(pattern, words))

    stated: list[Formula] = []
    for name in names:
        if says("matri|矩阵|vector|向量"):
            stated.append(Formula(Kind.PROPERTY, (name,), MATRIX if says("matri|矩阵") else VECTOR))
            continue
        if says("random|event|independent|i.?i.?d|随机|事件|独立"):
            kind = (
                "iid" if says("i.?i.?d|identically|同分布") else "independent" if says("independent|独立") else "random"
            )
            stated.append(Formula(Kind.PROPERTY, (name,), kind))
        elif domain := "N" if says("natural|whole|自然") else "Z" if says("integer|整") else "R" * says("real|实"):
            stated.append(Formula(Kind.MEMBER, (name, Formula(Kind.DOMAIN, text=domain))))
        if sign := ">=" if says("negative|非负") else ">" if says("positive|正") else "!=" * says("zero|非零"):
            stated.append(relation(name, sign, number(0)))
    for statement in stated:
        is_listed = source.kind is Kind.QUANTIFIER and statement.kind is Kind.PROPERTY
        is_general = source.kind is Kind.QUANTIFIER and not is_listed
        yield (
            Formula(Kind.QUANTIFIER, (source.args[0], statement, *source.args[2:]), "forall")
            if is_general
            else statement
        )

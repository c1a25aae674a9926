"""The chains of a formula, read."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from symvc.documents import formulas
from symvc.documents.context import cues
from symvc.documents.context.cues import Cue
from symvc.documents.context.ledger import Ledger
from symvc.documents.context.parsing import Parsed, parsed
from symvc.documents.reading.passages import Place
from symvc.documents.splitting.chains import Chain, Link
from symvc.documents.splitting.cleaning import DEFINED_BY, DEFINES, DEMAND
from symvc.latex.printer import latex
from symvc.latex.vocabulary import RELATION_SIGNS
from symvc.terms.written import INFINITY, Formula, Kind

_DECIDED = {**RELATION_SIGNS, **dict.fromkeys((DEFINES, DEFINED_BY, DEMAND, r"\equiv"), "=")}
_DECIDED |= {r"\in": r"\in", r"\notin": r"\notin"}
_DECLARING = (r"\sim", r"\to", r"\mapsto", r"\leftarrow", r"\gets", r"\subset", r"\subseteq", r"\in", r"\notin")
_DIFFERENTIAL = re.compile(r"(\\[dt]?frac ?\{ ?(?:\\partial|d|\\mathrm\{d\})(?:\^\d|\^\{\d\})? ?)(\\?[A-Za-z]+) ?\}")
_ASYMPTOTIC = re.compile(r"(?<![A-Za-z])(?:O|o|\\Theta|\\Omega)\}* ?(?:\\left)?\(")


@dataclass(frozen=True)
class Relation:
    """One link, which is one step."""

    link: Link
    found: Parsed

    @property
    def sign(self) -> str:
        return self.link.sign.text

    @property
    def formula(self) -> Formula | None:
        return self.found.formula if self.sign in _DECIDED else None

    @property
    def text(self) -> str:
        sign = "=" if self.sign == DEMAND else RELATION_SIGNS.get(self.sign, self.sign)
        return f"{self.link.left} {sign} {self.link.right}".strip()

    @cached_property
    def place(self) -> Place:
        return self.link.sign.place

    @cached_property
    def declares(self) -> bool:
        r"""Whether it says what a name is, as `X \sim D` and `f: A \to B` do."""
        subject = parsed(re.split(r":|\\colon", self.link.left)[0]).formula if self.sign in _DECLARING else None
        return subject is not None and formulas.is_name(subject)

    @property
    def says_finite(self) -> bool:
        return self.sign == "<" and self.formula is not None and self.formula.args[-1] == INFINITY


@dataclass(frozen=True)
class Statement:
    chain: Chain
    relations: list[Relation]

    @cached_property
    def formula(self) -> Formula | None:
        """The whole chain, if all of it was read."""
        links = [relation.formula for relation in self.relations if relation.formula]
        if not links or len(links) < len(self.relations):
            return None
        if len(links) > 1 and all(link.kind is Kind.RELATION for link in links):
            return Formula(Kind.CHAIN, tuple(links))
        return formulas.conjunction(links)

    @cached_property
    def is_range(self) -> bool:
        return self.formula is not None and formulas.is_range(self.formula)

    @cached_property
    def name(self) -> Formula | None:
        """The name that its first link may define."""
        first = self.relations[0] if self.relations else None
        if first is None or first.formula is None or _ASYMPTOTIC.search(first.link.right):
            return None
        return formulas.defined_name(first.formula)

    @cached_property
    def is_calculation(self) -> bool:
        """Whether an inline statement is worth checking, and not just a range or a value."""

        def is_plain(side: Formula) -> bool:
            return formulas.is_name(side) or side.kind in (Kind.APPLY, Kind.OPAQUE)

        links = [r.formula for r in self.relations if r.formula and r.formula.kind is Kind.RELATION]
        if self.is_range or len(links) == 1 and is_plain(links[0].args[1]):
            return False
        return any(not is_plain(link.args[0]) for link in links)

    @property
    def is_computed(self) -> bool:
        """Whether this is a definition that goes on as a calculation, as in `let t = 2^3 = 8`."""
        return bool(self.name) and len(self.relations) > 1 and self.is_calculation

    @property
    def is_in_reason(self) -> bool:
        """Whether it is only mentioned, as in "the term i = 0"."""
        return (
            cues.cue_of(self.chain.lead)[0] is Cue.NONE and len(re.findall(r"[A-Za-z]+|[一-鿿]", self.chain.lead)) > 1
        )

    @cached_property
    def is_aside(self) -> bool:
        """Whether it only gives the conditions of the others in its formula."""
        cue, _ = cues.cue_of(self.chain.lead)
        if self.chain.arrow:
            return False
        if cue in (*cues.SUPPOSING, Cue.SUCH):
            return cue is not Cue.LET or not self.is_computed
        is_value = self.name and len(self.relations) == 1 and (cue is Cue.BECAUSE or self.is_in_reason)
        return self.chain.follows and bool(self.is_range or is_value or self.relations[0].declares)


def statement_of(chain: Chain, ledger: Ledger, carried: str) -> Statement:
    """`carried` is the last side of the display before, which a chain that starts with a sign continues."""
    relations: list[Relation] = []
    functions = ledger.called() if chain.clause.signs else set()
    for link in chain.links():
        if not link.left and not relations:
            link = replace(link, left=carried, starts_row=True)
        left, right = (link.right, link.left) if link.sign.text == DEFINED_BY else (link.left, link.right)
        if left and right:
            # The sides of a relation that is not decided are still read.
            text = f"{left} {_DECIDED.get(link.sign.text, '=')} {right}"
            if link.sign.text == "=" and "," in left and "dots" in right and "(" not in left + right:
                text = rf"{left} \in \{{{right}\}}"  # i, j = 1, ..., n
            found = parsed(_DIFFERENTIAL.sub(lambda found: _differentiated(found, ledger), text), functions)
        else:
            found = Parsed(fault=f"nothing stands on the {'right' if left else 'left'} of this relation")
        relations.append(Relation(link, found))
    return Statement(chain, relations)


def _differentiated(top: re.Match[str], ledger: Ledger) -> str:
    """The top of dy/dx, with what y was defined as."""
    for definition in ledger.definitions():
        name, body = definition.formula.args
        if formulas.head(name) == top[2] and name.kind is not Kind.INDEXED:
            return rf"{top[1]}\left({latex(body)}\right)}}"
    return top[0]

"""The chains of a formula, read."""

from dataclasses import dataclass
from functools import cached_property

from symvc.documents import formulas
from symvc.documents.context.parsing import Parsed, parsed
from symvc.documents.reading.passages import Place
from symvc.documents.splitting.chains import Chain, Link
from symvc.documents.splitting.cleaning import DEFINED_BY, DEFINES, DEMAND
from symvc.latex.vocabulary import RELATION_SIGNS
from symvc.terms.written import Formula, Kind

_DECIDED = {**RELATION_SIGNS, **dict.fromkeys((DEFINES, DEFINED_BY, DEMAND, r"\equiv"), "=")}
_DECIDED |= {r"\in": r"\in", r"\notin": r"\notin"}


@dataclass(frozen=True)
class Relation:
    """One link, which is one step."""

    link: Link
    found: Parsed

    @property
    def sign(self) -> str:
        return self.link.sign.text

    @property
    def is_decidable(self) -> bool:
        return self.sign in _DECIDED

    @property
    def formula(self) -> Formula | None:
        return self.found.formula if self.is_decidable else None

    @property
    def text(self) -> str:
        sign = {DEMAND: "="}.get(self.sign) or RELATION_SIGNS.get(self.sign, self.sign)
        return f"{self.link.left} {sign} {self.link.right}".strip()

    @cached_property
    def place(self) -> Place:
        return self.link.sign.place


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
        first = self.relations[0].formula if self.relations else None
        return first and formulas.defined_name(first)


def statement_of(chain: Chain, functions: set[str], carried: str) -> Statement:
    """`carried` is the last side of the display before, which a chain that starts with a sign continues."""
    relations = []
    for link in chain.links():
        if not link.left and not relations:
            link = Link(carried, link.sign, link.right, starts_row=True)
        left, right = (link.right, link.left) if link.sign.text == DEFINED_BY else (link.left, link.right)
        if left and right:
            # The sides of a relation that is not decided are still read.
            found = parsed(f"{left} {_DECIDED.get(link.sign.text, '=')} {right}", functions)
        else:
            found = Parsed(fault=f"nothing stands on the {'right' if left else 'left'} of this relation")
        relations.append(Relation(link, found))
    return Statement(chain, relations)

"""The last page of the notes: all that they rest on."""

from collections.abc import Sequence
from dataclasses import replace

from symvc.publish.chapters import Chapter
from symvc.publish.pages import Page
from symvc.report import compose
from symvc.report.blocks import Block, Box, Heading, Items, Paragraph, walk
from symvc.report.outcome import Verdict
from symvc.report.prose import listed
from symvc.report.records import Result

NAME = "axioms-and-assumptions"


def results(chapters: Sequence[Chapter]) -> dict[str, Result]:
    """Every result that the chapters prove or cite, and every assumption of the library under those."""
    from symvc.derive import library

    stated = {result.name: result for chapter in chapters for result in chapter.results}
    missing = (_assumed(chapters) - stated.keys()) & set(library.names())
    return stated | {name: library.recorded(name) for name in sorted(missing)}


def _assumed(chapters: Sequence[Chapter]) -> set[str]:
    return {name for chapter in chapters for finding in chapter.findings for name in finding.outcome.rests_on}


def appendix(chapters: Sequence[Chapter], stated: dict[str, Result]) -> Page:
    blocks = tuple(_assumptions(chapters, stated))
    return Page(NAME, "What these notes rest on", blocks, appendix=True, generic=tuple(_axioms(chapters)))


def _assumptions(chapters: Sequence[Chapter], stated: dict[str, Result]) -> list[Block]:
    names = sorted(_assumed(chapters) | {name for name, result in stated.items() if compose.is_assumption(result)})
    shown = {block.label for chapter in chapters for block in walk(chapter.page.blocks) if isinstance(block, Box)}
    items, restated = [], []
    for name in names:
        result = stated.get(name)
        users = [f"[[{r.name}?]]" for r in stated.values() if name in r.outcome.rests_on and r.name != name]
        title = f" ({result.title})" if result and result.title else ""
        source = f", from {result.source.rstrip('.')}" if result and result.source else ""
        items.append(f"[[{name}?]]{title}{source}." + (f" Used by {listed(users)}." if users else ""))
        restated += compose.result_blocks(result) if result and name not in shown else []
    opening = (
        "These statements are taken without proof." if names else "No proof in these notes rests on an assumption."
    )
    return [
        Heading(2, "Assumptions", "assumptions"),
        Paragraph(opening),
        *([Items(tuple(items))] if items else []),
        *restated,
    ]


def _axioms(chapters: Sequence[Chapter]) -> list[Block]:
    from symvc.derive import library

    accepted = (f.outcome for chapter in chapters for f in chapter.findings if f.outcome.verdict is not Verdict.REFUTED)
    used = {name for outcome in accepted for name in outcome.axioms}
    rules = "The proofs were checked by the kernel of symvc, whose rules are those of logic and arithmetic."
    blocks: list[Block] = [
        Heading(2, "Axioms", "axioms"),
        Paragraph(f"{rules} They use {'these axioms' if used else 'no axiom'} besides."),
    ]
    for name, latex, words in library.axiom_table():
        if name in used:
            blocks += [Paragraph(f"`{name}`: {words.rstrip('.')}."), replace(compose.formula(latex), axiom=True)]
    return blocks

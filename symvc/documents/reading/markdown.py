"""Markdown and plain text to passages. Code is skipped, and every usual delimiter of a formula is taken."""

import re
from collections.abc import Iterator

from symvc.documents.reading.macros import Macros, Stream
from symvc.documents.reading.passages import DISPLAYS, Heading, Maths, Passage, Source, blank, directive, tokens_of

_NAMES = "|".join(map(re.escape, sorted(DISPLAYS)))
_WITHIN_PARAGRAPH = r"(?:(?!\n[ \t]*\n).)"
# A Markdown parser would lose the columns, and take the _ and * of formulas for stress.
_MARK = re.compile(
    rf"""
      (?P<front>\A---[ \t]*\n(?=[\w-]+:).*?\n(?:---|\.\.\.)[ \t]*$)
    | ^[ \t>]*(?P<fence>`{{3,}}(?![^\n]*`)|~{{3,}})[ \t]*(?P<language>[^\n]*)\n
      (?P<fenced>.*?)(?:^[ \t>]*(?P=fence)[`~]*[ \t]*$|\Z)
    | <!--(?P<comment>.*?)(?:-->|\Z)
    | <(?P<tag>pre|code|style)\b.*?(?:</(?P=tag)>|\Z)
    | \$`(?P<ticked>[^`\n]+)`\$
    | (?<!`)(?P<ticks>`+)(?!`){_WITHIN_PARAGRAPH}{{1,2000}}?(?<!`)(?P=ticks)(?!`)
    | ^[ ]{{0,3}}(?P<hashes>\#{{1,6}})[ \t](?=(?P<title>[^\n]*))
    | ^(?=(?P<underlined>[^\n$\\]+)\n(?P<line>={{3,}}|-{{3,}})[ \t]*$)[^\n]+\n[^\n]+
    | \$\$(?P<dollars>(?:(?!\n\#{{1,6}}[ ]).){{0,40000}}?)\$\$
    | (?P<doubled>\\)?\\\[(?P<square>(?:(?!(?<!\\)\\\[).){{0,40000}}?)(?(doubled)\\)\\\]
    | (?P<twice>\\)?\\\((?P<round>(?:(?!\\\(){_WITHIN_PARAGRAPH}){{1,4000}}?)(?(twice)\\)\\\)
    | (?P<environment>\\begin\{{(?P<name>{_NAMES})\}}
      (?:(?!\\begin\{{(?P=name)\}}).){{0,40000}}?\\end\{{(?P=name)\}})
    | (?P<unclosed>(?:\$\$|\\begin\{{(?:{_NAMES})\}}|^[ \t]*\\\[){_WITHIN_PARAGRAPH}*)
    | \$(?P<inline>(?:\\text\{{[^{{}}\n]*\}}|\\.|(?!\n[ \t]*\n)[^$\\]){{1,4000}}+)\$(?!\d)
    | (?P<definition>^[ \t]*\\(?:(?:re)?newcommand|def|DeclareMathOperator)\b[^\n]*)
    | \\[$`\\]
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_FORMULAS = {"dollars": True, "square": True, "environment": True, "round": False, "inline": False, "ticked": False}
_NOISE = re.compile(r"\\[\\%]|(?P<hidden>(?<![\d\\])%[^\n]*|(?<=\n)[ \t]*:\w+:[^\n]*)")
_QUOTED = re.compile(r"(?<=\n)[ \t]*>(?:[ ]?>)*")
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&", r"\_": "_", r"\*": "*"}
_ENTITY = re.compile("|".join(map(re.escape, _ENTITIES)))
_DECORATION = re.compile(r"\]\([^()\s]*\)|[*\[\]]|</?\w[^<>\n]*>|^[ \t]*>+", re.MULTILINE)
_ITEM = re.compile(r"\n[ \t]*(?:[-*+]|\d+\.)[ \t]")


def markdown_passages(source: Source, macros: Macros) -> Iterator[Passage]:
    done = 0
    for mark in _MARK.finditer(source.text):
        yield _prose(source.text[done : mark.start()])
        done = mark.end()
        if group := next((name for name in _FORMULAS if mark[name] is not None), None):
            if group == "square" and not re.search(r"[=<>\\^_≤≥]", mark[group]):
                yield mark[group]  # Markdown's own escaped brackets
            else:
                yield from _maths(source, *mark.span(group), _FORMULAS[group], macros)
        elif mark["fence"] and mark["language"].strip("{} ") == "math":
            yield from _maths(source, *mark.span("fenced"), True, macros)
        elif mark["unclosed"]:
            yield Maths(list(tokens_of(source, *mark.span())), True, "this display is never closed")
        elif mark["definition"]:
            list(macros.expanded(Stream(tokens_of(source, *mark.span()))))
        elif mark["comment"] and (said := directive(source, *mark.span("comment"))):
            yield macros.obey(said)
        elif mark["hashes"]:
            yield Heading(len(mark["hashes"]), mark["title"])
        elif mark["line"]:
            yield Heading(1 if "=" in mark["line"] else 2, mark["underlined"])
    yield _prose(source.text[done:]) + "\n\n"


def _prose(text: str) -> str:
    return _DECORATION.sub("", _ITEM.sub("\n\n", text))


def _maths(source: Source, start: int, end: int, displayed: bool, macros: Macros) -> Iterator[Passage]:
    text = source.text[start:end]
    if "\n" in text and source.text[source.text.rfind("\n", 0, start) + 1 : start].lstrip().startswith(">"):
        text = _QUOTED.sub(lambda found: blank(found[0]), text)
    for found in _NOISE.finditer(text):
        if found["hidden"] and (said := directive(source, start + found.start(), start + found.end())):
            yield macros.obey(said)
    text = _NOISE.sub(lambda found: blank(found[0]) if found["hidden"] else found[0], text)
    text = _ENTITY.sub(lambda found: _ENTITIES[found[0]].ljust(len(found[0])), text)
    tokens = (
        token._replace(text=r"\%" if token.text == "%" else token.text, offset=start + token.offset)
        for token in tokens_of(source, text=text)
    )
    if found_tokens := list(macros.expanded(Stream(tokens))):
        yield Maths(found_tokens, displayed)

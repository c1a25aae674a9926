"""Takes out of a formula whatever only bears on its look, and gives each sign one spelling."""

import re
from collections.abc import Iterator

from symvc.documents.reading.macros import Stream
from symvc.documents.reading.passages import DISPLAYS, Token, spelled
from symvc.latex import vocabulary as v

DEFINES, DEFINED_BY, DEMAND = ":=", "=:", "=!"
ROW = "\\\\"

_DROPPED = v.words(
    r"\nonumber \notag \qedhere \qed \checkmark \square \blacksquare \Box \hline \displaystyle \textstyle \pause "
    r"\MoveEqLeft \allowdisplaybreaks \displaybreak \hfill \noindent \xspace \relax \protect \IEEEnonumber \! \/ "
    r"\numberthis \limits \nolimits \centering \tiny \small \footnotesize \scriptsize \normalsize \large \Large \big "
    r"\Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \biggl \biggr \Biggl \Biggr \mathstrut \nobreak \allowbreak"
)
_WITH_ARGUMENT = v.IGNORED_WITH_ARGUMENT - {r"\textcolor"} | v.words(r"\footnote \tikzmark \eqno \vskip \cssId")
_WRAPPERS = v.words(
    r"\boxed \Aboxed \lefteqn \shoveleft \shoveright \ensuremath \alert \uncover \only \visible \onslide \mathrel "
    r"\mathbin \mathop \mathord \mathopen \mathclose \smash \mathclap \mathllap \mathrlap \textcolor \bbox"
)
_STACKS = v.words(r"\overset \stackrel \underset")
_BRACES = v.words(r"\underbrace \overbrace \underbracket \overbracket")
_LAYOUTS = DISPLAYS | {"alignedat", "multlined", "subequations"}
_SPELLINGS = {
    **{spelling: sign for spelling, sign in v.SYNONYMS.items() if sign in (*v.RELATION_SIGNS, r"\implies", r"\iff")},
    **{spelling: sign for spelling, sign in v.SYNONYMS.items() if sign in (r"\in", r"\forall", r"\exists", r"\to")},
    **dict.fromkeys(v.words(r"\coloneqq \coloneq \triangleq \defeq \eqdef \doteq ≜ ≔"), DEFINES),
    r"\eqqcolon": DEFINED_BY,
    r"\therefore": r"\implies",
    r"\cr": ROW,
    r"\newline": ROW,
    r"\qquad": r"\quad",
    r"\space": r"\;",
    r"\lbrace": r"\{",
    r"\rbrace": r"\}",
    r"\lbrack": "[",
    r"\rbrack": "]",
    "。": ".",
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
}
_PAIRS = {
    (":", "="): DEFINES,
    ("=", ":"): DEFINED_BY,
    ("<", "="): "<=",
    (">", "="): ">=",
    ("=", "="): "=",
    (r"\not", "="): "!=",
    (r"\not", r"\in"): r"\notin",
    ("=", ">"): r"\implies",
    ("<=", ">"): r"\iff",
    (r"\colon", "="): DEFINES,
    (r"\vcentcolon", "="): DEFINES,
    ("<", "<"): r"\ll",
    (">", ">"): r"\gg",
}
SIGNS = frozenset(v.RELATION_SIGNS) | v.OTHER_RELATIONS | {DEFINES, DEFINED_BY, DEMAND, r"\in", r"\notin"}


def cleaned(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    for token in _shown(Stream(tokens)):
        text = token.text
        before = kept[-1].text if kept else ""
        if (before, text) in _PAIRS:
            kept[-1] = kept[-1].respelled(_PAIRS[before, text])
        elif text == "}" and before == "{" and (len(kept) < 2 or kept[-2].text[-1] not in "^_}"):
            kept.pop()
        elif text == "}" and before in SIGNS and kept[-2:-1] and kept[-2].text == "{" and not _is_script(kept, -3):
            del kept[-2]
        elif text in "<>" and before in (r"\left", r"\right"):
            kept.append(token.respelled(r"\langle" if text == "<" else r"\rangle"))
        elif text == "." and before in (r"\left", r"\right"):
            kept.pop()
        elif not text.isspace() or before not in (" ", "", "_", "^", r"\not", r"\left", r"\right"):
            kept.append(token.respelled(" ") if text.isspace() else token)
    return kept


def _is_script(tokens: list[Token], index: int) -> bool:
    return len(tokens) >= -index and tokens[index].text in ("_", "^")


def _shown(stream: Stream) -> Iterator[Token]:
    while token := stream.take():
        text = _SPELLINGS.get(token.text, token.text)
        if text in _DROPPED:
            continue
        if text in _WITH_ARGUMENT:
            stream.accept("*")
            stream.argument()
        elif text in _WRAPPERS:
            _unwrap(text, stream)
        elif text in _BRACES:
            inner = stream.argument()
            if stream.accept("_") or stream.accept("^"):
                stream.argument()
            stream.push([token.respelled("{"), *inner, token.respelled("}")])
        elif text in _STACKS:
            _unstack(token, stream)
        elif text in (r"\xlongequal", r"\xrightarrow", r"\xRightarrow"):
            stream.option()
            stream.argument()
            yield token.respelled({"l": "=", "r": r"\to", "R": r"\implies"}[text[2]])
        elif text in (r"\intertext", r"\shortintertext"):
            words = [token.respelled(r"\text"), token.respelled("{"), *stream.argument(), token.respelled(" ")]
            stream.push([token.respelled(ROW), *words, token.respelled("}"), token.respelled(ROW)])
        elif text in (r"\begin", r"\end"):
            yield from _environment(token, stream)
        elif text == ROW:
            _skip_row_options(stream)
            yield token.respelled(ROW)
        else:
            yield token if text == token.text else token.respelled(text)


def _unwrap(command: str, stream: Stream) -> None:
    if command in (r"\alert", r"\uncover", r"\only", r"\visible", r"\onslide") and stream.accept("<"):
        stream.until(">")
    if command in (r"\bbox", r"\smash", r"\textcolor"):
        stream.option()
    if command == r"\textcolor":
        stream.argument()
    if stream.accept("{"):
        stream.push(stream.until("}"))


def _unstack(token: Token, stream: Stream) -> None:
    note, base = stream.argument(), stream.argument()
    shown = spelled(base)
    sign, remark = _SPELLINGS.get(shown, shown), spelled(note)
    if sign == "=" and re.search(r"def\b|\\triangle|\\Delta", remark, re.IGNORECASE) and "ref" not in remark:
        stream.push([token.respelled(DEFINES)])
    elif sign == "=" and re.fullmatch(r"[!?]|\\text\w*\{(?:set|!)\}", remark):
        stream.push([token.respelled(DEMAND)])
    elif sign == "=" and re.fullmatch(r"\\?\w*\{?[dDP]\}?", remark) and len(remark.rstrip("}").split("{")[-1]) == 1:
        stream.push([token.respelled(r"\simeq")])  # equal in distribution
    elif sign in SIGNS or sign in (r"\implies", r"\iff"):
        stream.push(base)
    else:
        mark = "_" if token.text == r"\underset" else "^"
        stream.push([*base, token.respelled(mark), token.respelled("{"), *note, token.respelled("}")])


def _environment(token: Token, stream: Stream) -> Iterator[Token]:
    """An environment that only lays out rows leaves nothing. Each end of any other becomes one token."""
    name = spelled(stream.argument())
    if name not in _LAYOUTS:
        yield token.respelled(f"{token.text}{{{name}}}")
    elif token.text == r"\begin":
        if name.startswith(("alignat", "alignedat", "xalignat", "IEEE", "empheq")):
            stream.option()
            stream.argument()
        elif (option := stream.option()) is not None and spelled(option) not in ("t", "b", "c"):
            stream.push([token.respelled("["), *option, token.respelled("]")])


def _skip_row_options(stream: Stream) -> None:
    r"""Skips the star and the length of \\*[2pt], and the third backslash that Markdown authors add."""
    stream.accept("*")
    if following := stream.take():
        if following.text == "[":
            option = stream.until("]")
            if not re.fullmatch(r"-?[\d.]+ ?(?:pt|mm|cm|em|ex|in|\\\w+)|\\\w+(?:skip|amount)", spelled(option)):
                stream.push([following, *option, *([following.respelled("]")] if option else [])])
        elif following.text not in ("\\ ", "\\\n", ROW):
            stream.push([following])

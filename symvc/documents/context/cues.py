"""The words that say whether a formula is supposed, defined or claimed."""

import re
from enum import Enum, auto

from symvc.documents.context.sentences import DISPLAY, INLINE


class Cue(Enum):
    NONE = auto()
    LET = auto()  # holds from here on
    FOR = auto()  # as LET, and says that what follows holds for all such values
    CASE = auto()  # holds for the sentence or the paragraph
    SUCH = auto()  # a condition, unless it can be proved
    BECAUSE = auto()
    CLAIM = auto()


SUPPOSING = (Cue.LET, Cue.FOR, Cue.CASE)


def _words(spaced: str, unspaced: str) -> str:
    return rf"(?<![^\W\u4e00-\u9fff])(?:{spaced})(?![^\W\u4e00-\u9fff])|{unspaced}"


_CUES = {
    Cue.FOR: _words(
        r"for(?! (?:example|instance|some|simplicity))|für|pour|para|per|для",
        r"\\forall|对于|对任[意何一]|对所有|任意|任取",
    ),
    Cue.CASE: _words(
        r"if(?! and only)|when(?:ever)?|provided|as long as|case|wenn|falls|si|lorsque|если|при",
        "当(?!然|作|前)|若(?!干)|如果|只要",
    ),
    Cue.LET: _words(
        r"let(?!'s| us)|letting|suppos(?:e|ing)|assum(?:e|ing)|fix(?:ing)?|tak(?:e|ing)|(?<!the )(?<!a )set(?:ting)?"
        r"|put(?:ting)?|writ(?:e|ing)|defin(?:e|es|ed|ing)|denot(?:e|es|ed|ing)|choos(?:e|ing)|pick(?:ing)?|consider"
        r"|given(?! by| as)|where|with|substituting|seien|sei|mit|wobei|soient|soit|où|sean?|donde|sia|пусть|где",
        "令|假设(?!空间|类|集|函数)|假定|(?<!假)设(?![计置])|记(?![号录忆])|取(?![值得对期决])|定义(?![可知得域])|给定|其中|考虑|选择|选取",
    ),
    Cue.SUCH: _words(
        r"such that|so that|s\.t|subject to|satisf(?:y|ies|ying)|conditions?|constraints?|requir(?:e|es|ing)|need|want"
        r"|solv(?:e|ing)|equations?|to zero|if and only if|iff|löse|gleichung|résoudre|équation",
        "使得|满足|条件|约束|要求|需要|求解|方程|令其为|当且仅当",
    ),
    Cue.BECAUSE: _words("since|because|recall(?:ing)?|using|by|da|weil|car|puisque", "因为|由于|利用|根据|使用"),
    Cue.CLAIM: _words(
        r"then|have|has|gets?|gives?|yields?|impl(?:y|ies)|hence|thus|therefore|so|follows?|obtains?|shows?|proves?"
        r"|becomes?|holds?|see|finds?|conclude|deduce|leads?|note|observe|compute|claim|not|fails?|false"
        r"|dann|gilt|also(?= gilt)|folgt|alors|donc|entonces|тогда|то",
        "则|(?<![所没具含设只])有(?![限界效])|那么|所以|因此|于是|从而|可得|得到|可知|即|故|证明|得|不成立",
    ),
}
_ORDER = (Cue.SUCH, Cue.FOR, Cue.CASE, Cue.LET, Cue.BECAUSE, Cue.CLAIM)
_ANY = re.compile("|".join(f"(?P<{cue.name}>{_CUES[cue]})" for cue in _ORDER), re.IGNORECASE)
_GLUE = re.compile(
    r"(?:[\s,:，：、(（]|\b(?:that|and|also|further|moreover|now|all|any|every|each|an?|the|as|by|to|be|is|of|following"
    r"|follows|have|function|und|et|y|и)\b|且|并|和|与|及|为|有|函数|如下|作)*",
    re.IGNORECASE,
)
_JOINED = re.compile(r"\b(?:and|und|et|и|as|by|be)\b|且|并|和|与|及|为", re.IGNORECASE)
_TRAILS = re.compile(
    r"[\s,，(（]*(?:(?:which|and this|this)? ?(?:holds|is valid|is true|valid) )?"
    r"(?:for|where|if|when|whenever|provided|as long as|with|since|because|assuming|für|pour|где|для|其中|当|对|这里)",
    re.IGNORECASE,
)
_HEDGE = re.compile(
    _words(
        r"sufficiently|(?:large|small|big) enough|for (?:very |all )?(?:large|small|some)|asymptotic\w*|otherwise"
        r"|with (?:high )?probability|w\.p|w\.h\.p|there (?:is|are|exists?)",
        r"\\exists|足够[大小]|充分[大小]|很[大小]时|存在|的概率(?:成立|下|，|,)|以.{0,12}概率|否则",
    ),
    re.IGNORECASE,
)
_DISCLAIMER = re.compile(
    _words(
        r"approximat\w*|roughly|(?:first|second|leading)[- ]order"
        r"|up to (?:an? |the )?(?:\w+ )?(?:constant|factor|term|sign)s?"
        r"|modulo|mod|contradict\w*|wrong\w*|mistake\w*|incorrect\w*|erroneous\w*"
        r"|false(?! (?:pos|neg|acc|rej|alarm))|tempting"
        r"|(?:this|which|it|inequality|identity) fails|not (?:true|hold|always)|whether|conventions?|neglect\w*"
        r"|ignor\w+|dropping|constant terms?",
        r"\\pmod|近似|大约|矛盾|错误的|不成立|不一定|是否|忽略",
    ),
    re.IGNORECASE,
)
_LAW = re.compile(
    _words(
        r"gaussian|normal(?:ly)?|bernoulli|binomial dist\w+|poisson|uniform(?:ly)?|rademacher|symmetric|cent(?:er|r)ed"
        r"|(?:zero|unit)[- ](?:mean|variance)|mean[- ]zero"
        r"|martingale|density|indicator|disjoint|exclusive|takes? the values?"
        r"|uncorrelated|orthogonal|orthonormal|unit vectors?|unbiased",
        "高斯|正态|伯努利|均匀|泊松|对称|均值为|期望为|鞅|密度|互斥|正交|单位向量|无偏",
    ),
    re.IGNORECASE,
)
_SUPPOSES = re.compile(
    r"(?:let|suppose|assum\w+|where|sei|soit|пусть)(?:\W|that|we have|also|further)*$|(?:令|设|假定|其中)\W*有?\W*$",
    re.IGNORECASE,
)
_DEFINES = re.compile(
    r"(?:\bdefin(?:e|es|ed|ing)\b|\bdenot|\blet\b|given by|"
    r"定义(?![可知得域])|记(?![号录忆])|令)(?!.*(?:then|have|get|则|可得|得到))",
    re.IGNORECASE,
)
_STATEMENT = re.compile(
    r"\W*(?:theorem|lemma|proposition|corollary|example|exercise|problem|claim|satz|théorème|定理|引理|命题|推论|例)\s*[\d:.：(（]",
    re.IGNORECASE,
)
_PROOF = re.compile(r"\W*(?:proof|solution|beweis|preuve|démonstration|доказательство|证明?|解答?|推导)", re.IGNORECASE)


def cue_of(before: str) -> tuple[Cue, bool]:
    """The last cue in these words, and whether it governs what comes next with no other matter between."""
    found = [*_ANY.finditer(before)]
    # "Suppose we have" and "is defined by" still suppose and define.
    while len(found) > 1 and found[-1][0] in ("have", "by", "有", "follows", "holds"):
        between = before[found[-2].end() : found[-1].start()]
        if found[-2].lastgroup not in ("LET", "CASE") or not re.fullmatch(r"\s*(?:that )?(?:we|as)?\s*|我们", between):
            break
        before = before[: found[-2].end()] + before[found.pop().end() :]
    if not found:
        return Cue.NONE, False
    cue = Cue[str(found[-1].lastgroup)]
    *earlier, gap = re.split(f"[{INLINE}{DISPLAY}]", before[found[-1].end() :])
    if not _GLUE.fullmatch(gap):
        return cue, False
    return cue, not earlier or bool(_JOINED.search(gap))


def supposes(before: str) -> bool:
    """Whether the last words suppose a display. "We can write" and "taking logs" lead to claims."""
    return bool(_SUPPOSES.search(before[-60:]))


def defines(before: str) -> bool:
    return bool(_DEFINES.search(before[-80:]))


def concludes(before: str) -> bool:
    """Whether the last clause draws a conclusion, as "then f satisfies" does."""
    return any(found.lastgroup == "CLAIM" for found in _ANY.finditer(re.split("[,，]", before.rstrip(",， "))[-1]))


def trails(after: str) -> bool:
    """Whether the words after a formula give its conditions."""
    return bool(_TRAILS.match(after))


def hedges(text: str) -> bool:
    """Whether the text says that a formula holds only for some values, or only with some probability."""
    return bool(_HEDGE.search(text))


def disclaimer(text: str) -> str:
    """The words, if any, which say that a formula is not meant to be exactly true."""
    return found[0] if (found := _DISCLAIMER.search(text)) else ""


def law(text: str) -> str:
    """The words, if any, that tell something of a random variable or a vector which no formula does."""
    return found[0] if (found := _LAW.search(text)) else ""


def generalises(text: str) -> bool:
    """Whether the sentence leaves the special case that came before."""
    return bool(re.search(r"(?i:in general|more generally|general case|otherwise)|一般[地情来]|否则", text))


def speaks_of_matrices(text: str) -> bool:
    return bool(re.search("[Mm]atri[xcz]|矩阵|матриц", text))


def opens_statement(text: str) -> bool:
    return bool(_STATEMENT.match(text + "."))


def opens_proof(text: str) -> bool:
    return bool(_PROOF.match(text))

import pytest

from symvc.documents.reading.passages import Source, tokens_of
from symvc.documents.splitting.chains import chains_of


def links(text):
    chains = chains_of(list(tokens_of(Source("", text))))
    return ["".join(f"{link.left}{link.sign.text}{link.right}".split()) for chain in chains for link in chain.links()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"a &= b \\ &\leq c \\[2pt] &< d.", "a=b b<=c c<d"),
        (r"a &= b \\\ &\gt c", "a=b b>c"),
        (r"a &=& b \\ &=& c", "a=b b=c"),
        (r"& a \\ ={}& b \nonumber \\ & \quad - c \label{x=y}", "a=b-c"),
        (r"a &= b \\ -c &= d", "a=b -c=d"),
        (r"a &= b + \\ & c = d", "a=b+c b+c=d"),
        (r"a &= \left(b \right. \\ &\left. + c\right)", r"a=\left(b+c\right)"),
        (r"a &= (b \\ &= c \\ &= d", "a=(b (b=c c=d"),
        (r"a = b, \quad c = d; e = f", "a=b c=d e=f"),
        (r"a &= b & c &= d", "a=b c=d"),
        (r"a = b \Rightarrow c = d", "a=b c=d"),
        (r"a = b \quad \text{for all } x, y > 0", "a=b x,y>0"),
        (r"a &= b && \text{since $x \ge 0$} \\ &= c", "a=b b=c x>=0"),
        (r"a = b，其中 x ＞ 0", "a=b x>0"),
        (r"\forall x > 0: a = b", "x>0 a=b"),
        (r"x_i = 1, i = 1, \dots, n", r"x_i=1 i=1,\dots,n"),
        (r"0 < a, b < 1", "0<a,b a,b<1"),
        (r"a < b \lor c < d", r"a<b\lorc<d"),
        (r"a &= \sum_{i=1}^n \\ & x_i \\ &= b \\ &\quad (c+d)", r"a=\sum_{i=1}^nx_i \sum_{i=1}^nx_i=b(c+d)"),
        (r"N = 10,000", "N=10,000"),
        (r"P(X \ge t) \le \sum_{i=1}^n p_i", r"P(X>=t)<=\sum_{i=1}^np_i"),
        (r"a \overset{(1)}{\le} b \stackrel{\text{def}}{=} c", "a<=b b:=c"),
        (r"a = \underbrace{b}_{\le 1} \intertext{and so} &= \boxed{c}", "a={b} {b}=c"),
        (r"\text{Var}(X) = \text{bias}^2", r"\text{Var}(X)=\text{bias}^2"),
        (r"\left\{\begin{array}{l}{a=b} \\ {c=d}\end{array}\right.", "a=b c=d"),
        (r"a = \begin{cases} 1 & x > 0 \\ 0 & x \le 0 \end{cases}", r"a=\begin{cases}1&x>0\\0&x<=0\end{cases}"),
    ],
)
def test_a_formula_splits_into_its_relations(text, expected):
    assert links(text) == expected.split()

"""What each notation means, what is ambiguous, and what is refused."""

import pickle
import subprocess
import sys

import pytest

from symvc import limits
from symvc.errors import LimitError
from symvc.latex.printer import latex
from symvc.latex.reader import AmbiguityError, ReadError, read, readings
from symvc.terms.written import Kind, plain_name

NAMED_BY_TEXT = (Kind.FUNCTION, Kind.RELATION, Kind.LOGIC, Kind.OVER, Kind.QUANTIFIER, Kind.PROPERTY)
SIGNS = {Kind.ADD: "+", Kind.NEGATE: "-", Kind.MULTIPLY: "*", Kind.DIVIDE: "/", Kind.POWER: "^", Kind.INDEXED: "_"}


def tree(formula):
    """The formula in prefix notation, which owes nothing to the printer. Groups do not show."""
    if formula.kind is Kind.GROUP:
        return tree(formula.args[0])
    if not formula.args:
        return f"<{formula.text}>" if formula.kind is Kind.OPAQUE else formula.text
    head = formula.text if formula.kind in NAMED_BY_TEXT else SIGNS.get(formula.kind, formula.kind + formula.text)
    return f"({' '.join([head, *map(tree, formula.args)])})"


def rows(table):
    return [tuple(cell.strip() for cell in line.split("  ::  ")) for line in table.strip().splitlines()]


MEANINGS = r"""
-x^2  ::  (- (^ x 2))
5-3-1  ::  (+ 5 (- 3) (- 1))
x/x  ::  (/ x x)
2u/3  ::  (/ (* 2 u) 3)
a/b \cdot c  ::  (* (/ a b) c)
1/n \sum_i x_i  ::  (* (/ 1 n) (sum i (_ x i)))
\frac12 - \frac1n  ::  (+ (/ 1 2) (- (/ 1 n)))
x^2y  ::  (* (^ x 2) y)
2^10  ::  (^ 2 10)
x_iy_i  ::  (* (_ x i) (_ y i))
x^2_i  ::  (^ (_ x i) 2)
a_{ij}  ::  (_ a i j)
y^{(i)}  ::  (_ y i)
2^{(n+1)}  ::  (^ 2 (+ n 1))
x**2**3  ::  (^ x (^ 2 3))
2**-x*y  ::  (* (^ 2 (- x)) y)
1e-6 + 2.5e3  ::  (+ 0.000001 2500)
10{,}000 + 5\%  ::  (+ 10000 (/ 5 100))
sqrt(x) <= (1+x)/2  ::  (<= (root x) (/ (+ 1 x) 2))
2exp(-N*epsilon**2)  ::  (* 2 (exp (- (* N (^ \epsilon 2)))))
log(x)**2 + log2(x)  ::  (+ (^ (log x) 2) (log x 2))
ε² ≤ √2·x₁ − δ  ::  (<= (^ \epsilon 2) (+ (* (root 2) (_ x 1)) (- \delta)))
n! = 1  ::  (= (factorial n) 1)
x\ne0  ::  (!= x 0)
\ln x + 1  ::  (+ (ln x) 1)
2a\log(a)  ::  (* 2 a (log a))
\ln 2 \cdot x  ::  (* (ln 2) x)
\ln 2N  ::  (ln (* 2 N))
\ln x^2  ::  (ln (^ x 2))
\ln n!  ::  (ln (factorial n))
\ln\ln x  ::  (ln (ln x))
\log^2 n  ::  (^ (log n) 2)
\ln x \ln y  ::  (* (ln x) (ln y))
\ln n/n  ::  (/ (ln n) n)
\ln(x)/x  ::  (/ (ln x) x)
\log{\left(x\right)}^2  ::  (^ (log x) 2)
\exp\{-x\}  ::  (exp (- x))
(x-1)_+  ::  (max (+ x (- 1)) 0)
||a|-|b||  ::  (abs (+ (abs a) (- (abs b))))
|a|x+y|b|  ::  (+ (* (abs a) x) (* y (abs b)))
|x+2|y||  ::  (abs (+ x (* 2 (abs y))))
||x||_2^2  ::  (^ (norm x 2) 2)
x^\top y  ::  (inner x y)
(1-p)^T  ::  (^ (+ 1 (- p)) T)
\sum_i x_i + c  ::  (+ (sum i (_ x i)) c)
\sum_i a_i + b_i  ::  (sum i (+ (_ a i) (_ b i)))
\sum_i a_i + \sum_i b_i  ::  (+ (sum i (_ a i)) (sum i (_ b i)))
\sum_i \sum_j a_i - b_j  ::  (sum i (sum j (+ (_ a i) (- (_ b j)))))
\prod_i a_i \prod_i b_i  ::  (* (product i (_ a i)) (product i (_ b i)))
\sum_{0 \le i < k} i  ::  (sum i 0 (+ k (- 1)) i)
\sum_{1 \le i < j \le n} c  ::  (sum i 1 (+ n (- 1)) (sum j (+ i 1) n c))
\sum_{i,j=1}^n c  ::  (sum i 1 n (sum j 1 n c))
\max_{1 \le t \le T} x_t  ::  (max t (_ x t) (range 1 T))
\sup_{0 < k < 1} k  ::  (sup k k (interval() 0 1))
\frac{d}{dx} x e^x + x  ::  (+ (derivative1 x (* x (^ e x))) x)
\frac{d}{d+1}  ::  (/ d (+ d 1))
\lim_{x \to 0^+} x + x^2  ::  (limit+ x 0 (+ x (^ x 2)))
\int_0^1 d x\,dx  ::  (integral x 0 1 (* d x))
\int_1^2 \frac{dx}{x}  ::  (integral x 1 2 (/ 1 x))
\begin{cases} 1 & x>0 \\ 0 & \text{otherwise} \end{cases}  ::  (cases 1 (> x 0) 0)
a \overset{(1)}{\le} \underbrace{b+c}_{x}  ::  (<= a (+ b c))
p(1-p) + a(b)  ::  (+ (* p (+ 1 (- p))) (* a b))
d_{vc}(1+x)  ::  (* d_{\mathrm{vc}} (+ 1 x))
f(x+1)  ::  (apply f (+ x 1))
f(x+1) = fx + f  ::  (= (* f (+ x 1)) (+ (* f x) f))
f^2(x)  ::  (^ (apply f x) 2)
E_{in}(h)  ::  (apply E_{\mathrm{in}} h)
\sigma(-z) + \sigma(z)  ::  (+ (apply \sigma (- z)) (apply \sigma z))
B(N,k)  ::  (bounding N k)
m_{\mathcal{H}_1}(2N)  ::  (growth \mathcal{H}_{1} (* 2 N))
W_{-1}(x)  ::  (lambertw_lower x)
W_0(1-p)^t  ::  (* (_ W 0) (^ (+ 1 (- p)) t))
C_1^n  ::  (^ (_ C 1) n)
1+x+\cdots+x^n  ::  (sum i 0 n (^ x i))
1+3+\dots+(2n-1)  ::  (sum i 1 n (+ (* 2 i) (- 1)))
x_{m+1}+\dots+x_{2m}  ::  (sum i (+ m 1) (* 2 m) (_ x i))
c + x_1+\dots+x_n - i  ::  (+ c (sum i 1 n (_ x i)) (- i))
x_1 \cdots x_n + i  ::  (+ (product i 1 n (_ x i)) i)
n(n-1)\cdots(n-k+1)  ::  (product i 0 (+ k (- 1)) (+ n (- i)))
\max\{x_1,\dots,x_n\}  ::  (max i (_ x i) (range 1 n))
N, k \in \mathbb{Z}  ::  (member (list N k) Z)
x \in [0,1)  ::  (member x (interval[) 0 1))
k \in \{1,\dots,n\}  ::  (member k (range 1 n))
a<b, c<d  ::  (and (< a b) (< c d))
0<a,b<1  ::  (chain (< 0 (list a b)) (< (list a b) 1))
x>0, y, z>1  ::  (and (> x 0) (> (list y z) 1))
a>0, b>0 \implies ab>0  ::  (implies (and (> a 0) (> b 0)) (> (* a b) 0))
x_i \ge 0 \text{ for all } i  ::  (forall i (>= (_ x i) 0))
x_i \ge 0, i = 1,\dots,n  ::  (forall i (>= (_ x i) 0) (range 1 n))
\forall x>0, x>-1  ::  (forall x (> x (- 1)) (interval() 0 infinity))
\forall x \ne 0, y \ne 0: xy \ne 0  ::  (forall x (implies (!= x 0) (forall y (implies (!= y 0) (!= (* x y) 0)))))
x<y \text{ for all } x \in A, y \in B  ::  (forall x (forall y (< x y) B) A)
P(\bar{A} \cup B)  ::  (probability (union (complement A) B))
P(X>1, Y>1)  ::  (probability (and (> X 1) (> Y 1)))
P(\sum_{i=1}^n i)  ::  (* P (sum i 1 n i))
E[X]^2  ::  (^ (expectation X) 2)
\mathbb{E}(X-m)^2  ::  (expectation (^ (+ X (- m)) 2))
\mathbb{E}X\,\mathbb{E}Y  ::  (* (expectation X) (expectation Y))
\mathbb{E}_X[X^2]  ::  (expectation (^ X 2))
\mathrm{Cov}(X,Y)  ::  (variance X Y)
\sum_i [x_i \ne 0]  ::  (sum i (indicator (!= (_ x i) 0)))
X \text{ and } Y \text{ are independent}  ::  (independent X Y)
x_i > 0\ (i=1,\dots,n)  ::  (forall i (> (_ x i) 0) (range 1 n))
x > 0 \quad (x > 1)  ::  (implies (> x 1) (> x 0))
y in {0, 1}  ::  (member y (set 0 1))
\int_0^1 x\,{\rm d}x  ::  (integral x 0 1 x)
\left\{\begin{array}{ll} 1, & x>0 \\ 0, & x \le 0 \end{array}\right.  ::  (cases 1 (> x 0) 0 (<= x 0))
X \perp Y  ::  (independent X Y)
X_1,\dots,X_N \text{ are i.i.d.}  ::  (forall i (iid (_ X i)) (range 1 N))
"""
SPELLINGS = r"""
a \le b  ::  a \leqslant b  ::  a ≤ b  ::  a <= b  ::  $a \leq b$  ::  a &\le b.
\epsilon  ::  \varepsilon  ::  ε  ::  epsilon
d_{\mathrm{vc}}  ::  d_{vc}  ::  d_vc  ::  d_{\text{VC}}  ::  d_{\rm vc}  ::  d_\mathrm{vc}
d_{vc}^2  ::  d^2_{vc}  ::  d^{2}_{\mathrm{vc}}
E'_{in}  ::  E_{in}'  ::  E^\prime_{\text{in}}  ::  E_{in}^{\prime}
\bar{X}_n  ::  \overline{X_n}  ::  \bar X_n
\binom{N}{i}  ::  {N \choose i}  ::  \dbinom Ni  ::  C_N^i  ::  binom(N,i)  ::  C(N,i)
m_{\mathcal{H}}(N)  ::  m_H(N)  ::  m_{\cal H}(N)  ::  \Pi_{\mathcal H}(N)  ::  \tau_\mathcal{H}\left(N\right)
(x) > 1  ::  （x）\gt 1  ::  \Big[x\Big] > 1  ::  \left\{ x \right\} > 1
|x|  ::  \left|x\right|  ::  \lvert x\rvert  ::  \big|x\big|  ::  abs(x)
\mathbf{1}[x>0]  ::  \mathbb{1}_{\{x>0\}}  ::  1_{x>0}  ::  \mathbb{I}(x>0)  ::  \llbracket x>0 \rrbracket
\mathbb{P}(X>0)  ::  \Pr[X>0]  ::  P\{X>0\}  ::  \mathrm{Pr}\left(X>0\right)
"""
AMBIGUOUS = r"""
\ln 2/\delta  ::  (/ (ln 2) \delta)  ::  (ln (/ 2 \delta))
1/2x  ::  (/ 1 (* 2 x))  ::  (* (/ 1 2) x)
x^23  ::  (^ x 23)  ::  (* (^ x 2) 3)
n!!  ::  <n!!>  ::  (factorial (factorial n))
2\frac12  ::  (* 2 (/ 1 2))  ::  (+ 2 (/ 1 2))
2e-1  ::  0.2  ::  (+ (* 2 e) (- 1))
n!=1  ::  (!= n 1)  ::  (= (factorial n) 1)
\ln(1+x)^n  ::  (^ (ln (+ 1 x)) n)  ::  (ln (^ (+ 1 x) n))
\ln 2\,x  ::  (* (ln 2) x)  ::  (ln (* 2 x))
{a+b}^2  ::  (^ (+ a b) 2)  ::  (+ a (^ b 2))
|2|x|-1|  ::  (* (abs 2) x (abs (- 1)))  ::  (abs (+ (* 2 (abs x)) (- 1)))
1<d, N<9  ::  (and (chain (< 1 d) (< d 9)) (chain (< 1 N) (< N 9)))  ::  (and (< 1 d) (< N 9))
w^T x  ::  (inner w x)  ::  (* (^ w T) x)
\prod_i i/n  ::  (product i (/ i n))  ::  (/ (product i i) n)
\sum_i i + i + c  ::  (+ (sum i (+ i i)) c)  ::  (sum i (+ i i c))
\sum_k k + k = k  ::  (= (sum k (+ k k)) k)  ::  (= (+ (sum k k) k) k)
\ln\sum_i i - i  ::  (ln (sum i (+ i (- i))))  ::  (+ (ln (sum i i)) (- i))
\max_i x_i - x_i  ::  (max i (+ (_ x i) (- (_ x i))))  ::  (+ (max i (_ x i)) (- (_ x i)))
\mathbb{E}[X-m]^2  ::  (^ (expectation (+ X (- m))) 2)  ::  (expectation (^ (+ X (- m)) 2))
"""
# The text up to the place of the error, the rest, and words of the message.
REFUSED = r"""
1 +  ::  (x  ::  not closed
1 + x  ::  )  ::  unexpected )
x +  ::  \foo{y}  ::  \foo is not supported
2  ::  3  ::  two numbers
x^2  ::  ^3  ::  two exponents
1 -  ::  P(A|B)  ::  conditioning
1 -  ::  \mathbb{E}[X \mid Y]  ::  conditioning
\mathbb{E}  ::  _X[XY]  ::  may condition
\mathbb{E}  ::  _{x \sim D}[x]  ::  may condition
x  ::  \lesssim y  ::  relation
x =  ::  O(n)  ::  asymptotics
x =  ::  \frac{dy}{dx}  ::  with its argument
\sin  ::  ^{-1} x  ::  inverse
f  ::  ^{-1}(x)  ::  inverse
1 + 2 +  ::  \dots + 2^n  ::  dots
x_1 + x_3 +  ::  \dots + x_n  ::  dots
x =  ::  \sum_{i<j} 1  ::  range
x_i =  ::  x^{(i)}  ::  above and below
2  ::  \operatorname{tr} A  ::  round brackets
2 *  ::  width  ::  unknown word
"""
IN_DOCUMENTS = r"""
\log x  ::  (log x)  ::  (log x 2)
a(b+c)  ::  (* a (+ b c))  ::  (apply a (+ b c))
1/2x  ::  (/ 1 (* 2 x))  ::  (* (/ 1 2) x)
2 P(A|B) + 1  ::  (+ (* 2 <P(A|B)>) 1)
x + \nabla (f + g) y  ::  (+ x <\nabla (f + g) y>)
\mathbb{E}_{S}[X] \le O(n)  ::  (<= <\mathbb{E}_{S}[X]> <O(n)>)
a + b + \dots + z = 1  ::  (= <a + b + \dots + z> 1)
x \lesssim y  ::  <x \lesssim y>
"""


@pytest.mark.parametrize(("text", "meaning"), rows(MEANINGS))
def test_meaning(text, meaning):
    formula = read(text)
    assert tree(formula) == meaning
    assert read(latex(formula)) == formula
    assert formula in readings(text)


@pytest.mark.parametrize("spellings", rows(SPELLINGS))
def test_spellings_of_one_formula(spellings):
    assert len({read(text) for text in spellings}) == 1


@pytest.mark.parametrize(("text", "first", "second"), rows(AMBIGUOUS))
def test_an_ambiguous_claim_is_refused_with_both_readings(text, first, second):
    with pytest.raises(AmbiguityError) as caught:
        read(text)
    offered = pickle.loads(pickle.dumps(caught.value)).readings
    assert tuple(map(tree, offered)) == (first, second)
    assert all(latex(reading) in str(caught.value) for reading in offered)
    assert all(read(latex(reading)) == reading for reading in offered if reading.kind is not Kind.OPAQUE)
    assert set(offered) <= set(readings(text))


@pytest.mark.parametrize(("before", "after", "words"), rows(REFUSED))
def test_an_error_names_its_place_and_cause(before, after, words):
    with pytest.raises(ReadError) as caught:
        read(f"{before} {after}")
    assert caught.value.position == len(before) + 1
    assert words in caught.value.reason


def test_the_message_points_at_the_place():
    with pytest.raises(ReadError) as caught:
        read("1 + (x")
    assert str(caught.value).splitlines()[1:] == ["  1 + (x", "      ^"]


@pytest.mark.parametrize("row", rows(IN_DOCUMENTS))
def test_readings_in_a_document(row):
    assert tuple(map(tree, readings(row[0]))) == row[1:]


def test_readings_that_are_too_many_to_list_end_in_an_opaque_one():
    found = readings(" + ".join(f"{letter}(x+1)" for letter in "abcpqrs"))
    assert len(found) <= limits.READINGS + 1
    assert [reading.kind is Kind.OPAQUE for reading in (found[0], found[-1])] == [False, True]


def test_the_other_formulas_of_a_claim_show_what_a_letter_is():
    assert [read("h(b-a)", beside=givens).kind for givens in ([], ["h > 0", 1])] == [Kind.APPLY, Kind.MULTIPLY]
    assert [read("p(-z)", beside=givens).kind for givens in (["p(z) > 0"], ["p > 0"])] == [Kind.APPLY, Kind.MULTIPLY]


def test_declared_functions_are_called():
    assert tree(read("p(1-p)", functions={"p"})) == "(apply p (+ 1 (- p)))"


@pytest.mark.parametrize(
    "text",
    [
        "(" * 5000 + "x" + ")" * 5000,
        "(" * 50 + "x" + ")" * 50,
        "x" + "/x" * 2000,
        "-" * 2000 + "x",
        r"\ln " * 2000 + "x",
    ],
    ids=["length", "brackets", "slashes", "signs", "logs"],
)
def test_input_past_a_limit_is_refused(text):
    for reader in (read, readings):
        with pytest.raises(LimitError):
            reader(text)


def test_long_and_deep_input_within_the_limits_is_read():
    assert len(read("x" + "+x" * 4000).args) == 4001
    assert latex(read(r"\ln(1+" * 35 + "x" + ")" * 35)).count(r"\ln") == 35


@pytest.mark.parametrize(
    ("text", "name"),
    [(r"\varepsilon", "epsilon"), ("d_{vc}", "d_vc"), (r"\hat R", "R_hat"), ("h^*", "h_star"), ("N", "N")],
)
def test_plain_names(text, name):
    assert plain_name(read(text).text) == name


def test_reading_does_not_import_sympy():
    code = "import sys; from symvc.latex.reader import *; implied_givens(read('x')); print('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"

import pytest

from symvc import SymvcError
from symvc.publish.notation import Notation
from symvc.report.blocks import Paragraph

TABLE = {"m_H(N)": r"\Pi_{\mathcal{H}}(m)", "E_in": "R̂", "d_vc": "d"}


def renamed(table, *formulas):
    (page,) = Notation(table).apply([[Paragraph(f"${formula}$") for formula in formulas]])
    return [paragraph.text.strip("$") for paragraph in page]


@pytest.mark.parametrize(
    ("table", "old", "new"),
    [
        (TABLE, r"m_{\mathcal{H}}(2N) \le N^{d_{\mathrm{vc}}}", r"\Pi_{\mathcal{H}}(2m) \le m^{d}"),
        (TABLE, r"m_H(N) + m_{\mathcal H}(1)", r"\Pi_{\mathcal{H}}(m) + \Pi_{\mathcal{H}}(1)"),
        (TABLE, r"E_{\text{in}}'(h) - E_{\mathrm{out}}(h)", r"\hat{R}'(h) - E_{\mathrm{out}}(h)"),
        (TABLE, r"N \in \mathbb{N} \text{ for No N}", r"m \in \mathbb{N} \text{ for No N}"),
        (TABLE, r"\sum_{i=1}^N x_N \frac N2", r"\sum_{i=1}^{m} x_{m} \frac{m}{2}"),
        (TABLE, r"d_{VC} \int_0^1 x \,dx + \frac{d}{dx} x", r"d \int_{0}^{1} x \,dx + \frac{d}{dx} x"),
        ({"a": "b", "b": "a"}, "a - b", "b - a"),
        ({"N": r"\nu"}, "Nk", r"\nu k"),
        ({"x": "z_0"}, "x_i", "{z_{0}}_{i}"),
        ({"d": "k"}, r"d + d_{\mathrm{vc}}", r"k + d_{\mathrm{vc}}"),
    ],
)
def test_renaming(table, old, new):
    assert renamed(table, old) == [new]


@pytest.mark.parametrize(
    ("table", "formulas"),
    [
        (TABLE, ["N + 1", "m + 1"]),
        (TABLE, [r"d_{\mathrm{vc}} = d + 1"]),
        (TABLE, [r"E_{\mathrm{in}} - \widehat{R}"]),
        ({"a": "c", "b": "c"}, ["a + b"]),
        ({"N": "i"}, [r"\sum_{i=1}^{N} 1"]),
        ({"a": "x_1"}, ["a + x_1"]),
        ({"a": r"\varepsilon"}, [r"a + \epsilon"]),
    ],
)
def test_a_renaming_that_merges_two_symbols_is_refused(table, formulas):
    with pytest.raises(SymvcError, match="would both be written"):
        renamed(table, *formulas)


@pytest.mark.parametrize("table", [{"N": "m + 1"}, {"N": r"\input{x}"}, {"N": "2"}, {"f(x)": "g(x, y)"}, {"": "x"}])
def test_only_a_symbol_can_replace_a_symbol(table):
    with pytest.raises(SymvcError, match="notation"):
        Notation(table)

import random
from fractions import Fraction
from itertools import combinations
from math import comb, prod

import pytest

from symvc import SymvcError, class_table, dichotomies, finite_class, hypothesis_class

SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1)]


@pytest.mark.parametrize(
    ("name", "options", "growth", "break_point"),
    [
        ("rays", {}, [2, 3, 4, 5, 6], 2),
        ("intervals", {}, [2, 4, 7, 11, 16], 3),
        ("convex", {}, [2, 4, 8, 16, 32], None),
        ("polygons", {}, [2, 4, 8, 16, 32], None),
        ("sines", {}, [2, 4, 8, 16, 32], None),
        ("perceptron", {}, [2, 4, 8, 14, 22], 4),
        ("perceptron", {"dimension": 3}, [2, 4, 8, 16, 30], 5),
        ("polynomials", {"dimension": 1, "degree": 2}, [2, 4, 8, 14, 22], 4),
        ("polynomials", {"dimension": 2, "degree": 3}, [2, 4, 8, 16, 32], 11),
    ],
)
def test_textbook_classes(name, options, growth, break_point):
    found = hypothesis_class(name, **options)
    assert [found.m(n) for n in range(1, 6)] == growth and found.checked == 7
    assert (found.break_point, found.dvc) == (break_point, break_point and break_point - 1)
    assert not break_point or (found.m(break_point) < 2**break_point and found.m(found.dvc) == 2**found.dvc)


def test_only_what_was_counted_is_called_checked():
    assert set(hypothesis_class("perceptron", dimension=500).standing.values()) == {"cited (Cover, 1965)"}
    assert hypothesis_class("perceptron", dimension=3).standing["dvc"].startswith("cited")
    assert len(class_table().rows) == 21
    with pytest.raises(SymvcError, match="no dimension"):
        hypothesis_class("rays", dimension=2)


@pytest.mark.parametrize(
    ("points", "degree", "count"),
    [
        ([(0, 0), (1, 0), (0, 1)], 1, 8),
        ([(0, 0), (0.1, 0.2), (0.3, 0.6)], 1, 6),
        ([(0, 0), (0.1, 0.2), (0.3, "0.6000000000000000000000001")], 1, 8),
        (SQUARE, 1, 14),
        (SQUARE, 2, 16),
        ([(1, 1), (1, 1)], 1, 2),
        ([1, 2, 3, 4], 1, 8),
        ([(x, y, z) for x in (0, 1) for y in (0, 1) for z in (0, 1)], 1, 104),
    ],
)
def test_dichotomies_and_their_separators(points, degree, count):
    found = dichotomies(points, degree)
    assert len(found) == count
    for labels, weights in found.separators.items():
        for point, label in zip(found.points, labels, strict=True):
            terms = (w * prod(point[i] for i in m) for w, m in zip(weights, found.monomials, strict=True))
            assert label * sum(terms) > 0


def test_the_square_misses_only_its_diagonals():
    found = dichotomies(SQUARE)
    assert list(found.impossible()) == [(1, -1, 1, -1), (-1, 1, -1, 1)]
    assert "the 2 that are impossible" in found.figure().caption and found.figure().render("svg").startswith(b"<?xml")


def test_random_points_give_covers_count():
    rng = random.Random(0)
    for dimension, n in ((2, 9), (3, 8), (4, 7)):
        points = [[Fraction(rng.randrange(10**6), 997) for _ in range(dimension)] for _ in range(n)]
        assert len(dichotomies(points)) == 2 * sum(comb(n - 1, i) for i in range(dimension + 1))


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ([], "at least one"),
        ([(0, 0), (1,)], "point 2 has 1 coordinates"),
        ([(0, "a")], "a coordinate of point 1"),
        ([[i**j for j in range(20)] for i in range(40)], "too many dichotomies"),
    ],
)
def test_bad_points(points, message):
    with pytest.raises(SymvcError, match=message):
        dichotomies(points)


def test_finite_classes_against_every_subset():
    rng = random.Random(1)
    for _ in range(150):
        width, bias = rng.randint(1, 7), rng.random()
        rows = [[int(rng.random() < bias) for _ in range(width)] for _ in range(rng.randint(1, 40))]

        def patterns(subset, rows=rows):
            return len({tuple(row[i] for i in subset) for row in rows})

        growth = [max(map(patterns, combinations(range(width), n))) for n in range(1, width + 1)]
        found = finite_class(rows)
        assert found.growth() == growth and found.m(width + 3) == growth[-1]
        assert found.dvc == sum(count == 2**n for n, count in enumerate(growth, 1))
        assert patterns(found.shattered) == 2**found.dvc
        assert finite_class([[2 * cell - 1 for cell in row] for row in rows]) == found


@pytest.mark.parametrize(
    "text",
    [
        "0,0,0\n1,0,0\n0,1,0\n1,1,0\n",
        "\ufeffa;b;c\r\n0;0;0\r\n\r\n1;0;0\r\n0;1;0\r\n1;1;0\r\n;;\r\n",
        "0.0e+00 0E0 0\n1.000000000000000000e+00 0 0\n0 1 0\n1 1 0\n",
        "# rays\n-1 -1 -1\n+1 -1 -1\n-1  1 -1\n1 1 -1",
        ',0,1,2\n0,0.0,0.0,0.0\n1,1.0,0.0,0.0\n2,0.0,1.0,0.0\n3,"1",1.0,0.0\n',
        "name\ta\tb\tc\nh1\tFALSE\tFALSE\tFALSE\nh2\tTRUE\tFALSE\tFALSE\nh3\tFALSE\tTRUE\tFALSE\nh4\tTRUE\tTRUE\tFALSE",
    ],
)
def test_tables_as_people_save_them(tmp_path, text):
    (path := tmp_path / "class.csv").write_text(text, encoding="utf-8", newline="")
    found = finite_class(path)
    assert (found.growth(), found.shattered) == ([2, 4, 4], (0, 1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"", "no hypotheses"),
        (b"0,1\n1,2\n", "line 2: '2' is not"),
        (b"#REF!,1\n1,0\n", "line 1: '#REF!' is not"),
        (b"2,1\n3,0\n", "line 1: '2' is not"),
        (b"0,1\n1,0,1\n", "line 2 has 3 cells"),
        (b"0,1\n1,-1\n", "both 0 and -1"),
        ("0,1".encode("utf-16"), "not UTF-8"),
    ],
)
def test_bad_tables(tmp_path, text, message):
    (path := tmp_path / "class.csv").write_bytes(text)
    with pytest.raises(SymvcError, match=message):
        finite_class(path)

import html as entities
import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from publish_samples import AWKWARD, measured_in_chromium, needs, sampler

from symvc.publish import html
from symvc.publish.layout import Layout
from symvc.publish.pages import Page, number
from symvc.report.markdown import MarkdownWriter

OUTPUT = Path(__file__).parents[2] / "output"
READER = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin)
KATEX = """
const katex = require("katex"), faults = [];
for (const [latex, displayMode] of JSON.parse(require("fs").readFileSync(0, "utf8")))
  try { katex.renderToString(latex, {displayMode, strict: false}); } catch (error) { faults.push(error.message); }
console.log(JSON.stringify(faults));
"""
MEASURE = """<script>
const formulas = [...document.querySelectorAll("math")];
document.body.textContent = "RESULT" + JSON.stringify({
  formulas: formulas.length,
  unrendered: formulas.filter(m => !m.getBoundingClientRect().width).length
    + document.querySelectorAll("merror, code.latex").length,
  broken_links: [...document.links].filter(a => !document.getElementById(a.hash.slice(1))).length,
  too_wide: [...document.querySelectorAll("html, .display")].filter(e => e.scrollWidth > e.clientWidth + 2).length,
  scripts: document.scripts.length - 1,
});
</script>"""


@pytest.fixture(scope="module")
def part():
    notes = sampler()
    return number([Page("a", notes.title, tuple(notes.blocks))], Layout())[0]


def katex_faults(page):
    tokens = [token for block in READER.parse(page) for token in (block, *(block.children or ()))]
    formulas = [(token.content, token.type == "math_block") for token in tokens if token.type.startswith("math")]
    done = subprocess.run(["node", "-e", KATEX], input=json.dumps(formulas), capture_output=True, text=True)
    if "Cannot find module" in done.stderr and not os.environ.get("SYMVC_ALL_TESTS"):
        pytest.skip("needs the npm package katex on NODE_PATH")
    return json.loads(done.stdout)


@needs("node")
def test_katex_renders_every_formula(part):
    pages = [MarkdownWriter(part.targets, "a").write(part.fitted(46)), sampler()._repr_markdown_()]
    pages += [path.read_text(encoding="utf-8") for path in OUTPUT.glob("*.md")]
    assert katex_faults("\n\n".join(pages)) == []
    assert katex_faults(r"$\nonsense$")


def test_awkward_text_survives_markdown_and_html(part):
    markdown = MarkdownWriter(part.targets, "a").write(part.fitted(46))
    for page in (READER.render(markdown), html.document([part], AWKWARD, AWKWARD)):
        assert "<script>" not in page and entities.unescape(page).count(AWKWARD) >= 5


@needs("chromium")
@pytest.mark.parametrize("which", ["sampler", "course"])
def test_the_html_renders_offline(part, which, tmp_path):
    page = html.document([part], "Notes", "") if which == "sampler" else (OUTPUT / "notes.html").read_text("utf-8")
    assert not re.search(r'(?:src|href)="(?!#|data:)|@import|url\(', page)
    counts = measured_in_chromium(page + MEASURE, tmp_path)
    assert counts.pop("formulas") > 20
    assert counts == {"unrendered": 0, "broken_links": 0, "too_wide": 0, "scripts": 0}

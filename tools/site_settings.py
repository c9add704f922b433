"""Sphinx's settings, which build_site.py uses as conf.py."""

import re
from itertools import combinations
from typing import Any

from sphinx.search.en import SearchEnglish

from clfcourse import __version__ as release  # noqa: F401

project = html_title = "clfcourse"
extensions = ["myst_nb", "sphinx.ext.autodoc"]
html_theme = "furo"
html_theme_options = {
    "announcement": "To run the code or do the exercises, use JupyterLab."
}
html_css_files = ["site.css"]
html_js_files = ["site.js"]
html_static_path = ["_static"]
html_show_copyright = False
html_copy_source = False  # a second copy of every notebook
mathjax_path = "mathjax.js"

nb_execution_mode = "off"  # the lectures are saved with their outputs
nb_render_markdown_format = "myst"
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3

default_role = "code"
autodoc_typehints = "none"
autodoc_preserve_defaults = True

NOT_QUOTED = '".headerlink", "script", "style"'  # what searchtools.js leaves out


class EnglishWithChineseTerms(SearchEnglish):
    """Chinese has no spaces, so each part of a term is indexed: 矩阵 finds 混淆矩阵."""

    def split(self, input: str) -> list[str]:
        words = super().split(input)
        for term in re.findall("[\u4e00-\u9fff]+", input):
            ends = combinations(range(len(term) + 1), 2)
            words += [term[start:end] for start, end in ends]
        return words


def name_functions_plainly(
    app: Any,
    what: str,
    name: str,
    thing: Any,
    options: Any,
    signature: Any,
    result: Any,
) -> tuple[Any, Any]:
    """A default that is a function reads `entropy`, not `<function entropy>`."""
    return signature and re.sub(r"<function (\w+)[^>]*>", r"\1", signature), result


def keep_formulas_out_of_search(app: Any, error: Exception | None) -> None:
    """The search page quotes the text around a word, and must leave the TeX out."""
    if error is None:
        script = app.outdir / "_static" / "searchtools.js"
        text = script.read_text(encoding="utf-8")
        if NOT_QUOTED not in text:
            raise RuntimeError("Sphinx's search has changed: adapt NOT_QUOTED.")
        more = f'{NOT_QUOTED}, ".math", ".explorer-limits"'
        if more not in text:
            script.write_text(text.replace(NOT_QUOTED, more), encoding="utf-8")


def setup(app: Any) -> None:
    app.add_search_language(EnglishWithChineseTerms)
    app.connect("autodoc-process-signature", name_functions_plainly)
    app.connect("build-finished", keep_formulas_out_of_search)

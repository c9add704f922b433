"""Sphinx's settings, which build_site.py uses as conf.py."""

from clfcourse import __version__ as release  # noqa: F401

project = html_title = "clfcourse"
extensions = ["myst_nb", "sphinx.ext.autodoc"]
html_theme = "furo"
html_theme_options = {
    "announcement": (
        "Here each explorer is a still picture. Run the lesson in JupyterLab to move "
        "it."
    )
}
html_static_path = ["_static"]
html_show_copyright = False
mathjax_path = "mathjax.js"

nb_execution_mode = "off"  # the lessons are saved with their outputs
nb_render_markdown_format = "myst"
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3

default_role = "code"
autodoc_typehints = "none"
autodoc_preserve_defaults = True

"""Users' labels may be in any script, so each gets a font that has its characters."""

import warnings
from functools import cache

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text


@cache
def family_with(character: str) -> str | None:
    """The first installed family that has the character, trying the default first."""
    fonts = sorted(
        font_manager.fontManager.ttflist,
        key=lambda f: (f.name != "DejaVu Sans", "Sans" not in f.name, f.name),
    )
    for font in fonts:
        # These are the system's private fonts, or draw a box for every character.
        is_special = font.name.replace(" ", "").startswith((".", "LastResort"))
        if font.style != "normal" or is_special:
            continue
        if FT2Font(font.fname).get_char_index(ord(character)):
            return font.name
    return None


@cache
def report_missing_font() -> None:
    """Say it once, in place of matplotlib's warning for every character."""
    warnings.filterwarnings(
        "ignore", r"Glyph \d+ .* missing from|Matplotlib currently does not support"
    )
    warnings.warn(
        "No installed font has some characters of these labels, so the figure shows "
        "boxes. Install one that has (for Chinese, Noto Sans CJK: fonts-noto-cjk on "
        f"Debian or Ubuntu), delete the fontlist files in {mpl.get_cachedir()}, and "
        "restart the kernel.",
        stacklevel=2,
    )


def find_fonts(artist: Artist) -> None:
    """Give every text in a figure, or in a part of it, the fonts that it needs."""
    for text in artist.findobj(Text):
        characters = [c for c in text.get_text() if not c.isascii()]
        families = dict.fromkeys(map(family_with, characters))
        if None in families:
            report_missing_font()
        own = text.get_fontfamily()
        further = [f for f in families if f and f != "DejaVu Sans" and f not in own]
        if further:
            text.set_fontfamily([*own, *further])

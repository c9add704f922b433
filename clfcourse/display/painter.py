"""Painting an explorer's figure, fast enough to follow a drag.

The fixed parts are drawn once. Each move restores that background from a cache, and
paints only what the explorer's `draw` function added (blitting). The background is
drawn again only when an axis changes.
"""

import textwrap
from collections.abc import Callable
from io import BytesIO
from typing import Any

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from .fonts import find_fonts
from .style import STYLE, literal

WIDTH = 10  # inches
DPI = 100
CAPTION_HEIGHT = 0.52  # inches, for two lines


def panels(*widths: float, height: float = 4.0) -> tuple[Figure, list[Axes]]:
    """A figure for an explorer, and a row of panels with these relative widths.

    `height` is in inches, of 100 pixels each, and includes the room for the caption.
    """
    # Without the 1e-9, 4.1 × 100 falls short of a whole row of pixels.
    size = (WIDTH, height - CAPTION_HEIGHT + 1e-9)
    with mpl.rc_context(STYLE):
        figure = Figure(figsize=size, dpi=DPI)
        figure.set_layout_engine("constrained", wspace=0.04)
        axes = figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)
    return figure, list(axes[0])


class Painter:
    """Paints one figure again and again. What is on it at the start is fixed."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.canvas = FigureCanvasAgg(figure)
        self.background: Any = None
        self.state_of_background: Any = None
        for ax in figure.axes:
            ax.set_xlim(ax.get_xlim())  # fixed from here on, unless `draw` sets them
            ax.set_ylim(ax.get_ylim())
            ax.title.set_animated(True)
        self.fixed = {artist for ax in figure.axes for artist in ax.get_children()}

    def paint(self, draw: Callable[[], str]) -> tuple[Image.Image, str]:
        """The picture with what `draw` adds to it, and the caption that it returns."""
        with mpl.rc_context(STYLE):
            for ax in self.figure.axes:
                ax.set_prop_cycle(None)  # every picture starts from the same colour
            try:
                caption = draw()
                self.blit(self.added())
            finally:
                for artist in self.added():
                    artist.remove()
                for ax in self.figure.axes:
                    ax.containers.clear()
        return pixels_of(self.canvas), caption

    def added(self) -> list[Artist]:
        artists = []
        for ax in self.figure.axes:
            artists += [child for child in ax.get_children() if child not in self.fixed]
        return artists

    def blit(self, added: list[Artist]) -> None:
        titles = [ax.title for ax in self.figure.axes]
        state = [axes_state(ax) for ax in self.figure.axes]
        if state == self.state_of_background:
            self.canvas.restore_region(self.background)
        else:
            find_fonts(self.figure)
            for artist in added:
                artist.set(visible=False, in_layout=False)
            self.canvas.draw()
            # The figure is laid out once, so that the panels hold still.
            self.figure.set_layout_engine("none")
            self.background = self.canvas.copy_from_bbox(self.figure.bbox)
            self.state_of_background = state
        for artist in [*sorted(added, key=Artist.get_zorder), *titles]:
            find_fonts(artist)
            artist.set_visible(True)
            self.figure.draw_artist(artist)


def axes_state(ax: Axes) -> tuple[Any, ...]:
    """Everything about the axes that shows in the background."""
    labels_set_by_hand = []
    for axis in ax.xaxis, ax.yaxis:
        formatter = getattr(axis.get_major_formatter(), "func", None)
        labels_set_by_hand.append(repr(getattr(formatter, "args", None)))
    return (
        ax.get_xlim(),
        ax.get_ylim(),
        ax.get_xlabel(),
        ax.get_ylabel(),
        ax.get_xscale(),
        ax.get_yscale(),
        labels_set_by_hand,
    )


def pixels_of(canvas: FigureCanvasAgg) -> Image.Image:
    buffer: Any = canvas.buffer_rgba()
    return Image.frombuffer("RGBA", canvas.get_width_height(), buffer).convert("RGB")


def as_png(picture: Image.Image, compress_level: int) -> bytes:
    file = BytesIO()
    picture.save(file, "png", compress_level=compress_level)
    return file.getvalue()


def with_caption(picture: Image.Image, caption: str, **look: Any) -> Image.Image:
    """The picture with its caption drawn beneath, for where only an image will show."""
    lines = textwrap.wrap(caption, picture.width // 10)
    height = CAPTION_HEIGHT * max(len(lines), 2) / 2
    with mpl.rc_context(STYLE):
        figure = Figure(figsize=(picture.width / DPI + 1e-9, height))
        text = literal("\n".join(lines))
        figure.text(0.5, 0.5, text, ha="center", va="center", **look)
        find_fonts(figure)
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
    strip = pixels_of(canvas)
    both = Image.new("RGB", (picture.width, picture.height + strip.height), "white")
    both.paste(picture)
    both.paste(strip, (0, picture.height))
    return both

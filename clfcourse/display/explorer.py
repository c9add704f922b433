"""A figure that follows its controls, fast enough to drag.

An explorer draws its fixed parts once. Each move then restores that background from a
cache and paints only what its `draw` function added (blitting); the background is
redrawn only when an axis changes.
"""

import textwrap
from collections.abc import Callable
from functools import wraps
from io import BytesIO
from typing import Any

import ipywidgets as widgets
import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from .style import STYLE, literal

WIDTH = 10  # inches, at 100 pixels each
CAPTION_HEIGHT = 0.52


class Explorer(widgets.VBox):
    """Controls above a picture, and below it a caption that says what it now shows.

    `controls` maps names to ipywidgets, and `image` holds the current PNG. Setting a
    control's value redraws before it returns.
    """

    def __init__(
        self,
        figure: Figure,
        draw: Callable[..., str],
        alt: str,
        **controls: widgets.Widget,
    ) -> None:
        """Draw the first picture, and redraw it whenever a control changes.

        `draw(**values)` adds to the figure's axes whatever depends on the controls, and
        returns the caption.
        """
        self.controls = controls
        self.alt = alt
        self.caption = ""
        # The image gets no tooltip: with one, the browser's side of ipywidgets 8.1
        # fails to show it.
        self.image = widgets.Image(
            format="png", layout={"width": "1000px", "max_width": "100%", "margin": "0"}
        )
        self._figure = figure
        self._draw = draw
        self._canvas = FigureCanvasAgg(figure)
        self._caption = figure.text(
            0.5, 0.012, "", ha="center", va="bottom", size=12, animated=True
        )
        self._problem = widgets.Label(layout={"display": "none"})
        # The state of the axes, and their pixels.
        self._background: tuple[Any, Any] = (None, None)
        for ax in figure.axes:
            ax.set_xlim(ax.get_xlim())  # fixed from here on, unless `draw` sets them
            ax.set_ylim(ax.get_ylim())
            ax.title.set_animated(True)
        self._fixed = {artist for ax in figure.axes for artist in ax.get_children()}
        row = widgets.HBox(
            list(controls.values()),
            layout={"flex_flow": "row wrap", "max_width": "1000px"},
        )
        super().__init__([row, self._problem, self.image])
        self._redraw()
        for control in controls.values():
            control.observe(self._moved, "value")

    def _moved(self, _: Any) -> None:
        try:
            self._redraw()
            self._problem.layout.display = "none"
        except Exception as error:
            # A browser hides what a callback raises, so say it above the stale picture.
            self._problem.value, self._problem.layout.display = (
                f"Cannot draw this setting: {error}",
                None,
            )
            raise

    def _added(self) -> list[Artist]:
        return [
            artist
            for ax in self._figure.axes
            for artist in ax.get_children()
            if artist not in self._fixed
        ]

    def _redraw(self) -> None:
        with mpl.rc_context(STYLE):
            try:
                self.caption = self._draw(
                    **{name: control.value for name, control in self.controls.items()}
                )
                self._caption.set_text(literal(textwrap.fill(self.caption, 108)))
                self._paint(self._added())
            finally:
                for artist in self._added():
                    artist.remove()
                for ax in self._figure.axes:
                    ax.containers.clear()
                    ax.set_prop_cycle(None)
        self.image.value = self._png(compress_level=1)

    def _paint(self, added: list[Artist]) -> None:
        state = [axes_state(ax) for ax in self._figure.axes]
        if state == self._background[0]:
            self._canvas.restore_region(self._background[1])
        else:
            for artist in added:
                artist.set(visible=False, in_layout=False)
            self._canvas.draw()
            # The figure is laid out once, so that the panels hold still.
            self._figure.set_layout_engine("none")
            self._background = state, self._canvas.copy_from_bbox(self._figure.bbox)
        titles = [ax.title for ax in self._figure.axes]
        for artist in [*sorted(added, key=Artist.get_zorder), *titles, self._caption]:
            artist.set_visible(True)
            self._figure.draw_artist(artist)

    def _png(self, compress_level: int) -> bytes:
        file = BytesIO()
        pixels = Image.frombuffer(
            "RGBA", self._canvas.get_width_height(), self._canvas.buffer_rgba()
        )  # type: ignore[arg-type]
        pixels.convert("RGB").save(file, "png", compress_level=compress_level)
        return file.getvalue()

    def __repr__(self) -> str:
        return f"Explorer: {self.alt}"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The live widget, and a still picture for wherever there is no kernel."""
        still = {"image/png": self._png(compress_level=6), "text/plain": repr(self)}
        return super()._repr_mimebundle_(**kwargs) | still, {
            "image/png": {"alt": self.alt}
        }


def axes_state(ax: Axes) -> tuple[Any, ...]:
    """Everything about the axes that shows in the background."""
    ticks = [
        getattr(axis.get_major_formatter(), "func", None)
        for axis in (ax.xaxis, ax.yaxis)
    ]
    # Tick labels that were set by hand.
    labels = [repr(getattr(tick, "args", None)) for tick in ticks]
    return (
        ax.get_xlim(),
        ax.get_ylim(),
        ax.get_xlabel(),
        ax.get_ylabel(),
        ax.get_xscale(),
        ax.get_yscale(),
        labels,
    )


def panels(*widths: float, height: float = 4.0) -> tuple[Figure, list[Axes]]:
    """An explorer's figure, with room for the caption.

    It holds a row of panels of these relative widths.
    """
    # Without the 1e-9, 4.1 × 100 falls short of a whole pixel row.
    figure = Figure(figsize=(WIDTH, height + 1e-9), dpi=100)
    share = CAPTION_HEIGHT / height
    figure.set_layout_engine("constrained", rect=(0, share, 1, 1 - share), wspace=0.04)
    return figure, list(
        figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)[0]
    )


def explorer(build: Callable[[], Explorer]) -> Callable[[], Explorer]:
    """Mark a function that builds an Explorer, and have it build in the house style."""

    @wraps(build)
    def in_style() -> Explorer:
        with mpl.rc_context(STYLE):
            return build()

    return in_style

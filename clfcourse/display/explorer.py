"""A figure that follows its controls and the pointer.

The kernel's side is here. The browser's side is in `browser/`: it sends what the user
did, one message at a time, and shows the picture and the state that come back.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from typing import Any, ParamSpec

import ipywidgets as widgets
import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..support.arguments import check_choice, require
from .controls import described, kind_of, move_near, move_to
from .gestures import Drag, Gesture
from .live import ASLEEP, HAS_A_STILL, Live, browser_file
from .painter import Painter, as_png
from .still import Still
from .strips import strips_of
from .style import STYLE

Arguments = ParamSpec("Arguments")
EXPLORERS: dict[str, Callable[..., "Explorer"]] = {}  # the course's own, by name


class Explorer(Live):
    """Controls above a picture, and below it a caption that says what it now shows.

    What is on `figure` at the start stays. `draw` gets each control's value under the
    control's name, adds whatever depends on them, and returns the caption. `alt`
    describes the picture for a screen reader. Each of the `gestures`, a Drag or a
    Click, lets the pointer work in one panel.

    `controls` maps names to ipywidgets. Setting a control's value redraws before it
    returns. Then `caption` holds the caption, and `image.value` the picture as a PNG.
    """

    _esm = "".join(map(browser_file, ["live.js", "view.js", "notebook.js"]))
    _css = browser_file("explorer.css")
    _ipython_display_ = None  # ipywidgets 7 has one, which would omit the still picture

    def __init__(
        self,
        figure: Figure,
        draw: Callable[..., str],
        alt: str,
        /,
        *gestures: Gesture,
        **controls: widgets.Widget,
    ) -> None:
        check_parts(figure, gestures, controls)
        self.controls = controls
        self.alt = alt
        self.caption = ""
        self._draw = draw
        self._painter = Painter(figure)
        self._gestures = gestures
        self._dragging: Gesture | None = None
        self._first_values = self._values()
        self._image: widgets.Image | None = None
        self._is_holding = False
        self._problem = ""

        self._picture, self.caption = self._paint()
        self._strips = strips_of(figure, self._picture)
        super().__init__(state=self._described(), png=as_png(self._picture, 1))
        for control in controls.values():
            control.observe(self._control_moved, "value")

    @property
    def image(self) -> widgets.Image:
        """A widget whose `value` is always the current picture, as a PNG."""
        if self._image is None:  # only now, or each picture would be sent twice
            self._image = widgets.Image(format="png", value=self._replies.png)
        return self._image

    def reset(self) -> None:
        """Go back to the first picture: undo the edits, and set the controls back."""
        with self._one_redraw():
            for gesture in self._gestures:
                gesture.reset()
            for _ in range(2):  # one control may change the range of another
                for name, value in self._first_values.items():
                    self.controls[name].value = value

    def still(self, **settings: Any) -> Still:
        """Set the named controls, and return the picture with its caption.

        The picture has no controls, so it looks the same with or without a kernel.
        A slider goes to its setting that is nearest to the number given.
        """
        for name in settings:
            check_choice("a control's name", name, self.controls)
        with self._one_redraw():
            for name, value in settings.items():
                move_near(self.controls[name], value)
        return Still(self._picture, self.alt, self.caption)

    # Drawing

    def _values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def _paint(self) -> tuple[Any, str]:
        picture, caption = self._painter.paint(partial(self._draw, **self._values()))
        return picture, "" if caption is None else str(caption)

    def _control_moved(self, _: Any) -> None:
        if not self._is_holding:
            self._redraw()

    @contextmanager
    def _one_redraw(self) -> Iterator[None]:
        """Make several changes, and draw only once, after them."""
        self._is_holding = True
        try:
            yield
        finally:
            self._is_holding = False
        self._redraw()

    def _redraw(self) -> None:
        try:
            self._picture, self.caption = self._paint()
        except Exception as error:
            self._show(f"Cannot draw this setting: {error}")
            raise
        with self._replies.hold_sync():
            self._replies.png = as_png(self._picture, compress_level=1)
            self._show(problem="")
        if self._image is not None:
            self._image.value = self._replies.png

    def _show(self, problem: str) -> None:
        self._problem = problem
        self._replies.state = self._described()

    def _described(self) -> dict[str, Any]:
        """The state that `browser/view.js` shows."""
        areas = []
        for gesture in self._gestures:
            area = {
                "box": self._box(gesture.ax),
                "drags": isinstance(gesture, Drag),
                "tool": gesture.tool,
                "hint": gesture.hint,
            }
            areas.append(area)
        return {
            "controls": [described(*item) for item in self.controls.items()],
            "areas": areas,
            "size": list(self._picture.size),
            "strips": self._strips,
            "alt": self.alt,
            "caption": self.caption,
            "problem": self._problem,
        }

    # Places. The browser gives them as fractions of the picture, from its top left.

    def _box(self, ax: Axes) -> list[float]:
        """A panel's left, top, width and height."""
        left, bottom, width, height = ax.get_position().bounds
        return [left, 1 - bottom - height, width, height]

    def _place_in(self, ax: Axes, across: float, down: float) -> tuple[float, float]:
        """A place in the panel's own units. Outside the panel, the nearest inside."""
        left, top, width, height = self._box(ax)
        across = min(max(across, left), left + width)
        down = min(max(down, top), top + height)
        pixels = ax.figure.transFigure.transform((across, 1 - down))
        x, y = ax.transData.inverted().transform(pixels)
        return float(x), float(y)

    def _gesture_at(self, tool: str, across: float, down: float) -> Gesture | None:
        for gesture in self._gestures:
            left, top, width, height = self._box(gesture.ax)
            is_inside = left <= across <= left + width and top <= down <= top + height
            if not is_inside or gesture.tool not in ("", tool):
                continue
            place = self._place_in(gesture.ax, across, down)
            if gesture.where is None or gesture.where(*place):
                return gesture
        return None

    # What the user did

    def _answer(self, message: dict[str, Any], buffers: list[Any]) -> None:
        try:
            self._act(message)
        except Exception as error:  # a browser would hide it, so say it in the explorer
            if not self._problem.endswith(str(error)):
                self._show(str(error))

    def _act(self, message: dict[str, Any]) -> None:
        """Do what one of the browser's messages asks for."""
        action = message["action"]
        if action == "reset":
            self.reset()
        elif action == "set":
            with self._one_redraw():
                move_to(self.controls[message["name"]], message["position"])
        elif action == "type":
            self.controls[message["name"]].value = message["text"]
        elif action == "press":
            gesture = self._gesture_at(message["tool"], *message["place"])
            self._dragging = gesture if isinstance(gesture, Drag) else None
            if gesture is not None:
                gesture._start()
            self._follow(gesture, [message["place"]])
        elif action == "drag":
            self._follow(self._dragging, [*message.get("passed", []), message["place"]])

    def _follow(self, gesture: Gesture | None, trail: list[list[float]]) -> None:
        """Move along the pointer's places, and draw once, for the last of them."""
        if gesture is None:
            return
        with self._one_redraw():
            places = [self._place_in(gesture.ax, *place) for place in trail]
            for place in places:
                gesture._pass_through(*place)
            values = gesture.values_at(*places[-1])
            for name, value in values.items():
                move_near(self.controls[name], value)

    # Without a kernel

    def __repr__(self) -> str:
        return f"Explorer: {self.alt}"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The live widget, and a still picture for wherever there is no kernel."""
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        still = Still(self._picture, self.alt, self.caption, note=ASLEEP)
        png, png_metadata = still._repr_png_()
        metadata = metadata | HAS_A_STILL | {"image/png": png_metadata}
        return data | {"image/png": png}, metadata


def check_parts(
    figure: Figure, gestures: tuple[Gesture, ...], controls: dict[str, widgets.Widget]
) -> None:
    require(isinstance(figure, Figure), "An Explorer needs a figure, as from panels().")
    for control in controls.values():
        kind_of(control)
    for gesture in gestures:
        require(
            isinstance(gesture, Gesture),
            f"After alt come Drag and Click gestures, not {gesture!r}. "
            "Pass each control by name.",
        )
        named = (gesture.x, gesture.y) if isinstance(gesture, Drag) else ()
        for name in named:
            require(
                name is None or name in controls,
                f"A Drag sets {name!r}, but no control has that name.",
            )


def explorer(build: Callable[Arguments, Explorer]) -> Callable[Arguments, Explorer]:
    """Offer a function in `explore`, and have it build in the house style."""
    name = build.__name__
    home = EXPLORERS.get(name, build).__module__  # a reloaded module marks it again
    require(home == build.__module__, f"{home} already has an explorer called {name}.")

    @wraps(build)
    def in_style(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Explorer:
        with mpl.rc_context(STYLE):
            return build(*args, **kwargs)

    EXPLORERS[name] = in_style
    return in_style

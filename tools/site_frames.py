"""Draw an explorer's pictures beforehand, so that it can move without a kernel.

A frame is the picture and the caption for one setting of every control. An explorer
with too many settings offers fewer: its sliders get fewer stops and, if that is not
enough, only some of its controls move together. The settings that a lecture discusses
are always among them.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
from site_discussed import Discussed, Positions, discussed
from site_layers import save_layers

from clfcourse import explore
from clfcourse.display import controls
from clfcourse.display.explorer import Explorer
from clfcourse.display.gestures import Drag

MOST_FRAMES = 110  # of one explorer
MOST_WITHOUT_SLIDERS = 400  # such an explorer cannot be thinned, so it may have more
FEWEST_STOPS = 9  # a slider is not thinned below this
FEWEST_IN_NEED = 5  # unless the main controls alone have too many settings together


@dataclass
class Plan:
    """Which frames to draw."""

    first: Positions
    texts: dict[str, list[str]]  # of all the settings that the notebook offers
    offered: dict[str, list[int]]  # the positions of those that the site offers
    dependent: list[str]  # the sliders whose length depends on other controls
    discussed: Discussed
    frames: list[Positions]
    lacks_mixes: bool = False


def survey(explorer: Explorer, wanted: Discussed) -> Plan:
    """A plan that offers every setting, and has no frames yet."""
    named = explorer.controls
    first = {name: controls.position_of(control) for name, control in named.items()}
    texts = {name: texts_of(control) for name, control in named.items()}
    dependent = set()
    lists = [name for name in named if len(texts[name]) <= FEWEST_STOPS]
    trials: Any = product(*(range(len(texts[name])) for name in lists))
    with explorer._one_redraw():
        for positions in list(trials)[: 10 * MOST_FRAMES]:
            for name, position in zip(lists, positions):
                controls.move_to(named[name], position)
            for name, control in named.items():
                if controls.n_settings(control) != len(texts[name]):
                    dependent.add(name)
                    texts[name] = max(texts[name], texts_of(control), key=len)
    explorer.reset()
    offered = {name: list(range(len(texts[name]))) for name in named}
    return Plan(first, texts, offered, sorted(dependent), wanted, frames=[])


def texts_of(control: Any) -> list[str]:
    return [text for text, _ in controls.settings(control)]


def thin(
    plan: Plan,
    sliders: list[str],
    most: int,
    names: list[str],
    fewest: int = FEWEST_STOPS,
) -> bool:
    """Thin the sliders until `names` have at most so many settings together.

    If that would leave a slider with under `fewest` stops, nothing is thinned, so that
    another plan can be tried. Returns whether it succeeded.
    """
    sizes = {name: len(plan.texts[name]) for name in names}
    sliders = [name for name in sliders if name in names]
    while prod(sizes.values()) > most:
        longest = max(sliders, key=sizes.__getitem__, default=None)
        if longest is None or sizes[longest] <= fewest:
            return False
        sizes[longest] -= 1
    for name in sliders:
        stops = np.linspace(0, len(plan.texts[name]) - 1, sizes[name]).round()
        # The first setting, which the lecture describes, replaces the nearest stop.
        stops[np.abs(stops - plan.first[name]).argmin()] = plan.first[name]
        asked_for = plan.discussed.stops[name]
        plan.offered[name] = sorted(asked_for.union(stops.astype(int).tolist()))
    return True


def every_mix(plan: Plan, names: list[str], others: Positions) -> Iterator[Positions]:
    for positions in product(*(plan.offered[name] for name in names)):
        yield others | dict(zip(names, positions))


def n_moved(plan: Plan, positions: Positions) -> int:
    return sum(positions[name] != plan.first[name] for name in positions)


def planned(explorer: Explorer, wanted: Discussed) -> Plan:
    """The frames that the lectures ask for, and then those that a reader may try."""
    plan = survey(explorer, wanted)
    add_general_frames(explorer, plan)
    on_the_way = [frame for goal in wanted.settings for frame in ways_to(goal, plan)]
    frames = [plan.first, *on_the_way, *plan.frames]
    distinct = {frozenset(frame.items()): frame for frame in frames}
    plan.frames = list(distinct.values())
    return plan


def ways_to(goal: Positions, plan: Plan) -> Iterator[Positions]:
    """The frames with which a reader reaches a setting, and looks around there.

    The controls may be set in any order. Then any one of them may be moved.
    """
    names = list(goal)
    for positions in product(*({plan.first[name], goal[name]} for name in names)):
        yield dict(zip(names, positions))
    for name in names:
        yield from every_mix(plan, [name], goal)


def add_general_frames(explorer: Explorer, plan: Plan) -> None:
    """As many mixes of settings as keep to about the limit on frames."""
    names = list(explorer.controls)
    sliders = [
        name
        for name, control in explorer.controls.items()
        if controls.kind_of(control) == "slider" and name not in plan.dependent
    ]
    most = MOST_FRAMES if sliders or plan.dependent else MOST_WITHOUT_SLIDERS
    if thin(plan, sliders, most, names):
        plan.frames = list(every_mix(plan, names, plan.first))
        return

    # The main controls, which are stepped or dragged, still move together.
    plan.lacks_mixes = True
    dragged = [name for drag in plain_drags(explorer) for name in (drag.x, drag.y)]
    main = [
        name
        for name, control in explorer.controls.items()
        if controls.is_stepped(control) or name in dragged or name in plan.dependent
    ]
    variants = [plan.first]
    for name in names:
        if name not in main:
            thin(plan, sliders, 2 * FEWEST_STOPS, [name])
            variants += [
                p for p in every_mix(plan, [name], plan.first) if p != plan.first
            ]
    if not main and not sliders:  # there is room for any two controls together
        plan.frames = [p for p in every_mix(plan, names, {}) if n_moved(plan, p) <= 2]
    elif thin(plan, sliders, MOST_FRAMES // len(variants), main) or plan.dependent:
        plan.frames = [p for one in variants for p in every_mix(plan, main, one)]
    else:
        if not thin(plan, sliders, MOST_FRAMES - len(variants), main):
            thin(plan, sliders, 2 * MOST_FRAMES, main, FEWEST_IN_NEED)
        plan.frames = [*every_mix(plan, main, plan.first), *variants[1:]]


def plain_drags(explorer: Explorer) -> list[Drag]:
    """The drags that only pass their coordinates to sliders. The site can do that."""
    drags = [gesture for gesture in explorer._gestures if type(gesture) is Drag]
    return [drag for drag in drags if drag.respond is None and drag.where is None]


def drag_area(explorer: Explorer, plan: Plan, drag: Drag) -> dict[str, Any]:
    """A drag's panel, and the place in the picture of each setting of its sliders."""
    to_picture = drag.ax.transData + drag.ax.figure.transFigure.inverted()
    sliders = []
    for axis, name in enumerate([drag.x, drag.y]):
        if name is None:
            continue
        control = explorer.controls[name]
        values = [controls.value_at(control, i) for i in plan.offered[name]]
        fractions = to_picture.transform([(value, value) for value in values])[:, axis]
        places = fractions if axis == 0 else 1 - fractions
        sliders.append({"name": name, "axis": axis, "places": places.round(4).tolist()})
    box = explorer._box(drag.ax)
    return {
        "box": box,
        "drags": True,
        "tool": "",
        "hint": drag.hint,
        "sliders": sliders,
    }


def draw_frames(explorer: Explorer, plan: Plan, folder: Path) -> list[dict[str, Any]]:
    """Save each frame's picture under its number. The first picture is number 0."""
    named = explorer.controls
    order = sorted(named, key=lambda name: name in plan.dependent)
    frames: list[dict[str, Any]] = []
    pictures = []
    for positions in plan.frames:
        with explorer._one_redraw():
            for name in order:
                controls.move_to(named[name], positions[name])
        lengths = {name: controls.n_settings(named[name]) for name in plan.dependent}
        if any(positions[name] >= length for name, length in lengths.items()):
            continue  # under these settings the slider is not that long
        pictures.append(explorer._picture)
        frame = {
            "at": [plan.offered[name].index(positions[name]) for name in named],
            "sizes": lengths,
            "caption": explorer.caption,
        }
        frames.append(frame)
    save_layers(pictures, folder)
    return frames


def limits(explorer: Explorer, plan: Plan) -> str:
    """What this page offers less of than the notebook does, in words."""
    sentences = []
    for name, control in explorer.controls.items():
        offered = len(plan.offered[name])
        in_all = len(plan.texts[name])
        if offered < in_all:
            label = control.description
            sentences.append(f"“{label}” has {offered} of its {in_all} settings.")
    if plan.lacks_mixes:
        sentences.append("Moving one control may set another back.")
    if sentences:
        sentences.insert(0, "Fewer settings are offered here than in the notebook.")
    if len(plain_drags(explorer)) < len(explorer._gestures):
        sentences.append("Some clicks and drags in the picture need the notebook.")
    if "text" in map(controls.kind_of, explorer.controls.values()):
        sentences.append("Typing your own text needs the notebook.")
    return " ".join(sentences)


def write_explorer(name: str, folder: Path) -> str:
    """Write one explorer's frames into folder/name, and return the HTML for its place.

    Until its script has run, that HTML shows the first picture and its caption.
    """
    explorer = getattr(explore, name)()
    plan = planned(explorer, discussed(name, explorer))
    state = explorer._described()
    state["areas"] = [drag_area(explorer, plan, drag) for drag in plain_drags(explorer)]
    for control in state["controls"]:
        texts = plan.texts[control["name"]]
        control["options"] = [texts[i] for i in plan.offered[control["name"]]]
        if control["kind"] == "text":
            control["kind"] = "choice"  # among its examples

    (folder / name).mkdir(parents=True, exist_ok=True)
    frames = draw_frames(explorer, plan, folder / name)
    data = json.dumps({"state": state, "frames": frames}, ensure_ascii=False)
    # A script, and not JSON, because a page opened as a file may not fetch data.
    script = f"addExplorer({json.dumps(name)}, {data});\n"
    (folder / name / "frames.js").write_text(script, encoding="utf-8")

    width, height = state["size"]
    background = f'url("../explorers/{name}/background.webp")'
    return (
        f'<div data-explorer="{name}" data-frames="../explorers/{name}/">'
        f'<img src="../explorers/{name}/0.webp" alt="{escape(explorer.alt)}" '
        f'width="{width}" height="{height}" loading="lazy" '
        f"style='background-image: {background}'>"
        f"<p>{escape(state['caption'])}</p></div>"
        f'<p class="explorer-limits">{escape(limits(explorer, plan))}</p>'
    )

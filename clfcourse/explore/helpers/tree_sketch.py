"""A picture of a tree of two levels, which shows the records at every node."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ...display.marks import rectangles
from ...display.regions import draw_points
from ...display.style import GREY, INK, class_colors, literal
from ...models.impurity import entropy
from ...support.arrays import Ints, Labels
from .lettering import shortened, width_of

WIDTH = 760  # of the panel, whose units across are about a pixel each
BELOW_ROOT = 0.6  # the units down go from 0 at the root's records to 3
MARKER_WIDTH = 16
MARKER_HEIGHT = 0.17
SMALL_TYPE = 9  # points


class Node(NamedTuple):
    """The records that gave one answer, and the question that they are asked next."""

    answer: str
    rows: Ints
    counts: Ints  # of each class
    question: str = ""
    children: tuple["Node", ...] = ()


class Slot(NamedTuple):
    """The part of the panel's width that a node has."""

    left: float
    right: float

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    @property
    def room(self) -> float:
        """Its width, less a gap between neighbours."""
        return 0.9 * (self.right - self.left)

    def divided(self, shares: list[int]) -> list["Slot"]:
        fractions = np.cumsum([0, *shares]) / sum(shares)
        edges = self.left + fractions * (self.right - self.left)
        return [Slot(*ends) for ends in zip(edges, edges[1:])]


class Heap(NamedTuple):
    """Where the records of a node go."""

    counts: Ints
    slot: Slot
    top: float
    most_rows: int

    @property
    def per_row(self) -> int:
        return max(int(self.slot.room // MARKER_WIDTH), 1)

    @property
    def has_room_for_markers(self) -> bool:
        return self.counts.sum() <= self.per_row * self.most_rows


def tree_axes(ax: Axes) -> None:
    ax.set(xlim=(0, WIDTH), ylim=(3.05, -0.15))
    ax.set_axis_off()


def slots_of(tree: Node) -> list[Slot]:
    """A slot for each of the root's branches. One with many leaves gets more."""
    shares = [max(len(branch.children), 3) for branch in tree.children]
    return Slot(0, WIDTH).divided(shares)


def draw_tree(ax: Axes, tree: Node, classes: Labels) -> None:
    whole = Slot(0, WIDTH)
    heaps = [Heap(tree.counts, whole, top=0, most_rows=1)]
    draw_question(ax, tree, whole, 0.33)
    for branch, slot in zip(tree.children, slots_of(tree)):
        draw_branch(ax, branch, whole, slot)
        heaps.append(Heap(branch.counts, slot, top=1.17, most_rows=2))
        if not branch.children:
            continue
        draw_question(ax, branch, slot, 1.6)
        twig_slots = slot.divided([1] * len(branch.children))
        draw_twigs(ax, branch, slot, twig_slots)
        for twig, twig_slot in zip(branch.children, twig_slots):
            heaps.append(Heap(twig.counts, twig_slot, top=2.58, most_rows=3))
    if all(heap.has_room_for_markers for heap in heaps):
        draw_markers(ax, heaps, classes)
    else:
        draw_bars(ax, heaps, classes)


def write(ax: Axes, x: float, y: float, text: str, **look: Any) -> None:
    usual: dict[str, Any] = {"ha": "center", "va": "center", "size": 11}
    ax.text(x, y, literal(text), **usual | look)


def draw_question(ax: Axes, node: Node, slot: Slot, y: float) -> None:
    box = {"boxstyle": "round,pad=0.25", "fc": "white", "ec": INK}
    name = shortened(node.question, slot.room - 15)
    write(ax, slot.middle, y, f"{name}?", bbox=box)


def draw_branch(ax: Axes, node: Node, parent: Slot, slot: Slot) -> None:
    """A line from the root to an answer, and the entropy that is left there."""
    left_over = f"{entropy(node.counts):.2f} bits"
    text = f"{node.answer}: {left_over}"
    end = 0.83
    if width_of(text) > slot.room:
        text = f"{shortened(node.answer, slot.room)}\n{left_over}"
        end = 0.72
    ax.plot([parent.middle, slot.middle], [0.4, end], color=GREY, linewidth=1.2)
    write(ax, slot.middle, 1.04, text, va="bottom")


def lines_of(answer: str) -> list[str]:
    """An answer for a narrow slot. A threshold goes under its sign, and stays whole."""
    if answer.startswith(("<= ", "> ")):
        return answer.split(" ", 1)
    return [shortened(answer, 100)]


def draw_twigs(ax: Axes, node: Node, parent: Slot, slots: list[Slot]) -> None:
    """A line from a branch's question to each answer.

    Long answers are written in small type and, if that is not enough, upwards.
    """
    room = slots[0].room
    texts = [twig.answer for twig in node.children]
    look: dict[str, Any] = {}
    end = 2.24
    if max(map(width_of, texts)) > room:
        broken = [lines_of(text) for text in texts]
        texts = ["\n".join(lines) for lines in broken]
        widest = max(width_of(line) for lines in broken for line in lines)
        is_upright = SMALL_TYPE / 11 * widest > room
        look = {"size": SMALL_TYPE, "rotation": 90 if is_upright else 0}
        end = 1.8 if is_upright else 2.18
    for text, slot in zip(texts, slots):
        ax.plot([parent.middle, slot.middle], [1.65, end], color=GREY, linewidth=1.2)
        write(ax, slot.middle, 2.46, text, va="bottom", **look)


def draw_markers(ax: Axes, heaps: list[Heap], classes: Labels) -> None:
    """A marker for each record. They go class by class, in rows."""
    places = []
    labels = []
    for heap in heaps:
        n_records = heap.counts.sum()
        row, column = np.divmod(np.arange(n_records), heap.per_row)
        middle_column = (min(heap.per_row, n_records) - 1) / 2
        across = heap.slot.middle + MARKER_WIDTH * (column - middle_column)
        down = heap.top + MARKER_HEIGHT * row
        places.append(np.column_stack([across, down]))
        labels.append(np.repeat(classes, heap.counts))
    draw_points(ax, np.vstack(places), np.concatenate(labels), size=75)


def draw_bars(ax: Axes, heaps: list[Heap], classes: Labels) -> None:
    """For each node, a bar divided among the classes. Under it are their counts."""
    colors = list(class_colors(classes).values())
    for heap in heaps:
        middle = heap.slot.middle
        room = heap.slot.room
        length = min(room, 240)
        fractions = np.cumsum([0, *heap.counts]) / heap.counts.sum()
        edges = middle + length * (fractions - 0.5)
        top = heap.top - 0.07
        rectangles(ax, edges[:-1], edges[1:], top, top + 0.12, facecolors=colors)
        text = " + ".join(map(str, heap.counts))
        if width_of(text) > room:
            text = str(heap.counts.sum())
        rotation = 90 if width_of(text) > room else 0
        write(ax, middle, top + 0.15, text, va="top", size=9.5, rotation=rotation)

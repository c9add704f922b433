"""A drill's question, its parts and their working, and showing and checking them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import combinations, zip_longest
from string import ascii_lowercase
from typing import Any, NamedTuple

from ...display.worked import Worked, pieces_of
from ...support.markup import Page, half_up, number
from ..exercise import ByHand, Mistake
from ..feedback import WRONG, Feedback
from ..matching import normal, same
from ..tolerances import in_a_drill


class Part(NamedTuple):
    """One thing to find.

    `working` holds sentences, tables and worked formulas. `mistakes` is {message:
    value}. `taught_in` names lectures, if the drill's first lecture does not teach
    this part.
    """

    ask: str
    answer: Any
    working: Sequence[Any]
    mistakes: dict[str, Any]
    marks: int = 2  # on paper: one for the method, and one for the answer
    taught_in: Sequence[str] = ()

    @property
    def is_telling(self) -> bool:
        """Whether the answer and the mistakes all differ clearly.

        Only then can each of them be recognised. Nor may 0 pass for a small answer.
        """
        answer = normal(self.answer)
        if answer != 0 and same(0.0, answer, in_a_drill):
            return False
        values = normal([answer, *self.mistakes.values()])
        return all(differ_clearly(a, b) for a, b in combinations(values, 2))


def differ_clearly(one: Any, other: Any) -> bool:
    if isinstance(one, float):
        return abs(one - other) > 2.5 * in_a_drill(other)
    return one != other


class Problem(NamedTuple):
    title: str
    given: Sequence[Any]
    parts: Sequence[Part]


class Working(Page):
    """Sentences, tables and formulas.

    The formulas are MathML, which a browser shows with no script.
    """

    def _parts(self) -> list[Any]:
        return [repr(part) if isinstance(part, Worked) else part for part in self.parts]

    def _repr_html_(self) -> str:
        return "".join(map(self._html, self.parts))

    def _html(self, part: Any) -> str:
        if isinstance(part, Worked):
            return as_mathml(part)
        if isinstance(part, str):
            return f"<p>{escape(part)}</p>"
        return part.to_html(border=0, **self._table_format())


def as_mathml(formula: Worked) -> str:
    """A paragraph for each line of the formula."""
    from latex2mathml.converter import convert

    paragraphs = []
    for line in formula.lines:
        mathml = " ".join(map(convert, pieces_of(line)))
        full_size = mathml.replace("<math ", "<math displaystyle=true ")
        paragraphs.append(f"<p>{full_size}</p>")
    return "".join(paragraphs)


class Marker(ByHand):
    def __post_init__(self) -> None:
        """Unlike an exercise, it is not kept for `check` to find."""

    @property
    def _where_to_get_help(self) -> str:
        return "If you need help, look at the drill's `.solution`."


@dataclass(frozen=True, eq=False, repr=False)
class Drill:
    """One problem. The same `kind` and `seed` give it again."""

    kind: str
    seed: str
    _problem: Problem

    @property
    def name(self) -> str:
        """The kind and the seed. A verdict gives them, so that it names its problem."""
        return f"{self.kind}, seed {self.seed}"

    @property
    def answers(self) -> list[Any]:
        """The answer to each part."""
        return normal([part.answer for part in self._problem.parts])

    @property
    def _marks(self) -> int:
        """What it earns in a test on paper."""
        return sum(part.marks for part in self._problem.parts)

    @property
    def question(self) -> Working:
        """The problem as it stands on a sheet."""
        return Working(
            *self._problem.given,
            *(f"{letter} {part.ask}" for letter, part in self._lettered.items()),
        )

    @property
    def solution(self) -> Working:
        """Each part's answer, and its working."""
        lines = []
        for (letter, part), answer in zip(self._lettered.items(), self.answers):
            lines += [f"{letter} {part.ask} Answer: {spelled(answer)}.", *part.working]
        return Working(*lines)

    @property
    def _lettered(self) -> dict[str, Part]:
        return {
            f"({letter})": part
            for letter, part in zip(ascii_lowercase, self._problem.parts)
        }

    def check(self, *answers: Any) -> Feedback:
        """Judge the answers to (a), (b) and so on, in that order.

        Put `...` for one that you have not done.
        """
        parts = self._lettered
        if len(answers) == 1 and isinstance(answers[0], list | tuple):
            answers = tuple(answers[0])
        if len(answers) > len(parts):
            return Feedback(
                self.name,
                WRONG,
                f"There are {len(parts)} parts, but you gave {len(answers)} answers.",
            )
        marker = Marker(
            id=self.name,
            variable=".check(...)",
            solution=dict(zip(parts, self.answers)),
            mistakes=[
                Mistake({letter: value}, message)
                for letter, part in parts.items()
                for message, value in part.mistakes.items()
            ],
            takeaway=(
                f'For another, run `problem = cc.drill("{self.kind}")`, and then '
                "`problem` to see it."
            ),
            tolerance=in_a_drill,
        )
        return marker.judge(dict(zip_longest(parts, answers, fillvalue=...)))

    def _page(self) -> Working:
        letters = ", ".join(ascii_lowercase[: len(self._problem.parts)])
        again = (
            f'To get this problem again, run cc.drill("{self.kind}", seed={self.seed}).'
        )
        return Working(
            *self.question.parts,
            f"Keep three decimals, and answer with .check({letters}). {again}",
        )

    def __repr__(self) -> str:
        return repr(self._page())

    def _repr_html_(self) -> str:
        return self._title_html() + self._page()._repr_html_()

    def _title_html(self) -> str:
        return f"<h4>{escape(self._problem.title)} ({escape(self.name)})</h4>"

    def _given_html(self) -> str:
        return self._title_html() + Working(*self._problem.given)._repr_html_()


def written_sum(values: Iterable[Any]) -> str:
    """The terms of a sum, as the working shows them.

    >>> written_sum([0.25, 2])
    '0.25 + 2'
    """
    return " + ".join(map(number, values))


def spelled(answer: Any) -> str:
    """An answer to three decimals. A half rounds up, as it does on paper.

    >>> spelled(0.8125), spelled(2.0), spelled("rose")
    ('0.813', '2', 'rose')
    """
    if not isinstance(answer, float):
        return str(answer)
    return f"{round(half_up(answer), 3) + 0.0:g}"

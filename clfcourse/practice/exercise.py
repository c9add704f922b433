"""The three kinds of exercise: by hand, in code, and a concept question."""

import io
import warnings
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, NamedTuple

from .feedback import CORRECT, NOT_ATTEMPTED, WRONG, Feedback, code, shown
from .matching import form, leaves, normal, same, slip


class Mistake(NamedTuple):
    """A wrong answer that students really give, and what to tell them."""

    answer: Any
    message: str


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """What every kind of exercise has.

    `id` never changes its meaning. `hints` go from a small clue to a plan, and do not
    give the answer.
    """

    id: str
    hints: Sequence[str]

    def judge(self, answer: Any) -> Feedback:
        raise NotImplementedError

    def _wrong(self, message: str) -> Feedback:
        return Feedback(
            self.id, WRONG, f'{message} For a hint, run `cc.hint("{self.id}", 1)`.'
        )


@dataclass(frozen=True, kw_only=True)
class ByHand(Exercise):
    """The answer is a value, kept in `variable`.

    If it is a dict, a mistake may name only some keys.
    """

    variable: str
    solution: Any
    mistakes: Sequence[Mistake]
    takeaway: str  # said once the answer is right
    tolerance: float = 0.00101  # three decimals, whether rounded or cut off

    def judge(self, answer: Any) -> Feedback:
        expected = normal(self.solution)
        answer = normal(answer, expected)
        if answer is None or (
            leaves(answer) and all(leaf is ... for leaf in leaves(answer))
        ):
            return Feedback(
                self.id,
                NOT_ATTEMPTED,
                f"Put your answer in `{self.variable}`, in place of `...`.",
            )
        if same(answer, expected, self.tolerance):
            return Feedback(self.id, CORRECT, self.takeaway)
        for mistake in sorted(
            self.mistakes, key=lambda m: -len(leaves(normal(m.answer)))
        ):
            if self._shows(answer, normal(mistake.answer, expected)):
                return Feedback(
                    self.id, WRONG, mistake.message, mistake=mistake.message
                )
        if isinstance(expected, dict) and form(answer) == form(expected):
            return self._by_part(answer, expected)
        return self._wrong(
            slip(answer, expected, self.tolerance)
            or f"{code(shown(answer))} is not right."
        )

    def _shows(self, answer: Any, mistaken: Any) -> bool:
        if isinstance(answer, dict) and isinstance(mistaken, dict):
            answer = {key: answer.get(key) for key in mistaken}
        return same(answer, mistaken, self.tolerance)

    def _by_part(self, answer: dict[Any, Any], expected: dict[Any, Any]) -> Feedback:
        blank = [key for key in expected if ... in leaves(answer[key])]
        right = [
            key for key in expected if same(answer[key], expected[key], self.tolerance)
        ]
        wrong = [key for key in expected if key not in blank + right]
        groups = {"Right": right, "Look again at": wrong, "Still blank": blank}
        parts = [
            f"{name}: {', '.join(code(str(key)) for key in keys)}."
            for name, keys in groups.items()
            if keys
        ]
        if not wrong:
            return Feedback(self.id, NOT_ATTEMPTED, " ".join(parts))
        advice = slip(
            [answer[key] for key in wrong],
            [expected[key] for key in wrong],
            self.tolerance,
        )
        return self._wrong(" ".join([*parts, advice] if advice else parts))


class Raised(NamedTuple):
    """What became of a call that did not return."""

    error: BaseException


@dataclass(frozen=True, kw_only=True)
class InCode(Exercise):
    """The answer is a function, named `variable`.

    `cases` are tuples of arguments, the smallest first.
    """

    variable: str
    solution: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    mistakes: Sequence[Mistake]
    takeaway: str
    tolerance: float = 1e-9

    def judge(self, answer: Any) -> Feedback:
        if answer is None or answer is ...:
            return Feedback(
                self.id, NOT_ATTEMPTED, f"Define the function `{self.variable}`."
            )
        if not callable(answer):
            return self._wrong(
                "Pass the function itself, without calling it: "
                f'`cc.check("{self.id}", {self.variable})`.'
            )
        expected = [outcome(self.solution, case) for case in self.cases]
        results = self._results(answer, expected)
        if all(map(is_blank, results)):
            return Feedback(
                self.id,
                NOT_ATTEMPTED,
                f"Write the body of `{self.variable}`, in place of `...`.",
            )
        failing = [
            i
            for i, result in enumerate(results)
            if not self._agree(result, expected[i])
        ]
        if not failing:
            return Feedback(self.id, CORRECT, self.takeaway)
        first = failing[0]
        evidence = self._evidence(self.cases[first], results[first], expected[first])
        if message := self._recognise(results, expected, failing):
            return Feedback(self.id, WRONG, f"{message}\n\n{evidence}", mistake=message)
        return self._wrong(
            f"{evidence} {self._advice(results, expected, first)}".strip()
        )

    def _results(self, function: Callable[..., Any], expected: list[Any]) -> list[Any]:
        return [
            outcome(function, case, like) for case, like in zip(self.cases, expected)
        ]

    def _agree(self, result: Any, other: Any) -> bool:
        if isinstance(result, Raised) or isinstance(other, Raised):
            return (
                isinstance(result, Raised)
                and isinstance(other, Raised)
                and type(result[0]) is type(other[0])
            )
        return same(result, other, self.tolerance)

    def _recognise(
        self, results: list[Any], expected: list[Any], failing: list[int]
    ) -> str | None:
        """The known mistake that behaves like the answer on every case.

        If there is none, the one that does so on all the ordinary cases.
        """
        known = [(self._results(m.answer, expected), m.message) for m in self.mistakes]
        for mistaken, message in known:
            if all(map(self._agree, results, mistaken)):
                return message
        for mistaken, message in known:
            ordinary = [
                i
                for i, trio in enumerate(zip(results, mistaken, expected))
                if all(map(is_ordinary, trio))
            ]
            if set(ordinary) & set(failing) and all(
                self._agree(results[i], mistaken[i]) for i in ordinary
            ):
                return message
        return None

    def _evidence(self, case: tuple[Any, ...], result: Any, expected: Any) -> str:
        call = code(f"{self.variable}({', '.join(map(shown, case))})")
        if isinstance(result, Raised):
            return (
                f"{call} raised "
                f"{code(f'{type(result.error).__name__}: {result.error}')}."
            )
        return (
            f"{call} returned {code(shown(result))}, but should return "
            f"{code(shown(expected))}."
        )

    def _advice(self, results: list[Any], expected: list[Any], first: int) -> str:
        if all(result is None for result in results):
            return "Is a `return` missing? Printing a value does not return it."
        if isinstance(results[first], Raised):
            return ""
        if advice := slip(results[first], expected[first], self.tolerance):
            return advice
        takes_a_list = any(isinstance(argument, list) for argument in self.cases[first])
        if takes_a_list and all(
            self._agree(result, results[first]) for result in results
        ):
            return (
                "It returns the same for every input. If you compare a whole list "
                "with `==`, Python gives a single False: make it an array first, with "
                "`np.array`."
            )
        return ""


def outcome(
    function: Callable[..., Any], case: tuple[Any, ...], like: Any = None
) -> Any:
    """Call a function quietly on its own copy of a case, and catch what it raises."""
    try:
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            return normal(function(*deepcopy(case)), like)
    except (Exception, SystemExit) as error:
        return Raised(error)


def is_blank(result: Any) -> bool:
    return result is ... or (
        isinstance(result, Raised) and isinstance(result.error, NotImplementedError)
    )


def is_ordinary(result: Any) -> bool:
    return not isinstance(result, Raised) and all(
        leaf == leaf for leaf in leaves(result)
    )


class Option(NamedTuple):
    """One option of a concept question, and why it is right or wrong."""

    text: str
    why: str


@dataclass(frozen=True, kw_only=True)
class Question(Exercise):
    """A concept question.

    The options are lettered a, b, c, ..., and `solution` is the right letter.
    """

    prompt: str
    options: Sequence[Option]
    solution: str

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip("abcdef", self.options))

    @property
    def markdown(self) -> str:
        return "\n".join(
            [
                self.prompt,
                "",
                *(f"- **{letter}.** {o.text}" for letter, o in self.lettered.items()),
            ]
        )

    def judge(self, answer: Any) -> Feedback:
        letters = ", ".join(f'`"{letter}"`' for letter in self.lettered)
        letter = answer.strip(" ().").casefold() if isinstance(answer, str) else answer
        if (
            letter is None
            or letter is ...
            or (isinstance(letter, str) and letter in ("", "?"))
        ):
            return Feedback(
                self.id,
                NOT_ATTEMPTED,
                f"Set `answer` to one of {letters}, and run the cell again.",
            )
        if not isinstance(letter, str) or letter not in self.lettered:
            return Feedback(
                self.id,
                WRONG,
                f"{code(shown(answer))} is not an option. Choose one of {letters}.",
            )
        option = self.lettered[letter]
        if letter == self.solution:
            return Feedback(self.id, CORRECT, option.why)
        return Feedback(
            self.id, WRONG, option.why, mistake=f"Chose “{option.text}” {option.why}"
        )

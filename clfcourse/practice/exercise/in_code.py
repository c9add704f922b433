"""An exercise whose answer is a function, or a class."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from ...support.arguments import require
from ..feedback import (
    CORRECT,
    NOT_ATTEMPTED,
    WRONG,
    Feedback,
    NameIsMissing,
    Part,
    code,
    not_wholly_right,
    shown,
    shown_apart,
)
from ..matching import numbers_in, parts_named, same
from ..tolerances import Tolerance, in_code
from . import naming, running
from .base import Exercise, Mistake, one_of
from .by_hand import WHOLE
from .running import NeverEnds, Outcome, outcome, within_limits
from .slips import slip
from .solution_text import namespace_of, outline

Case = tuple[Any, ...]
LARGEST_SIZE = 10


@dataclass(frozen=True, kw_only=True)
class InCode(Exercise):
    """The answer is a function or a class, named `variable`.

    It is tried on `cases`, which are tuples of arguments, and on `n_random` more from
    `random_case(rng, size)`, whose size goes from 1 to 10. The seed is fixed.

    `call` says how a class is tried: "Tree({0}).fit({1}, {2}).predict({3})".
    While it is tried, the functions in `given` replace the student's of those names.
    """

    variable: str
    solution: Callable[..., Any]
    cases: Sequence[Case] = ()
    mistakes: Sequence[Mistake] = ()
    takeaway: str = ""
    random_case: Callable[[np.random.Generator, int], Case] | None = None
    n_random: int = 100
    call: str = ""
    given: Sequence[Callable[..., Any]] = ()
    tolerance: Tolerance | None = None

    def __post_init__(self) -> None:
        require(
            self.cases or (self.random_case and self.n_random),
            f"Exercise {self.id} needs `cases` or `random_case` to try an answer on.",
        )
        require(
            all(isinstance(case, tuple) for case in self.cases),
            f"In exercise {self.id}, each case must be a tuple of arguments. A tuple "
            "of one needs a comma: `([1, 2],)`.",
        )
        super().__post_init__()

    def solution_outline(self) -> str:
        return f"```python\n{outline(self.solution)}\n```"

    # The cases

    def random_cases(self, how_many: int, seed: int) -> list[Case]:
        if self.random_case is None:
            return []
        rng = np.random.default_rng(seed)
        sizes = [1 + i * LARGEST_SIZE // how_many for i in range(how_many)]
        return [self.random_case(rng, size) for size in sizes]

    @cached_property
    def all_cases(self) -> list[Case]:
        """The fixed and the random cases, from the shortest to write to the longest."""
        cases = [*self.cases, *self.random_cases(self.n_random, seed=0)]
        return sorted(cases, key=lambda case: len(self._call_text(case)))

    def _call_text(self, case: Case) -> str:
        arguments = [shown(argument, exactly=True) for argument in case]
        if self.call:
            return self.call.format(*arguments)
        return f"{self.variable}({', '.join(arguments)})"

    # Trying a function on them

    def _use(self, answer: Any, *case: Any) -> Any:
        if not self.call:
            return answer(*case)
        expression = self.call.format(*(f"case[{i}]" for i in range(len(case))))
        return eval(expression, {self.variable: answer, "case": case})

    @cached_property
    def _expected(self) -> list[Outcome]:
        solution = partial(self._use, self.solution)
        return [outcome(solution, case) for case in self.all_cases]

    def prepare(self) -> None:
        """Work out now what is otherwise worked out at the first check."""
        _ = self._expected, self._suspects

    def _trial(self, answer: Any, number: int) -> Outcome:
        like = self._expected[number].value
        return outcome(partial(self._use, answer), self.all_cases[number], like)

    def _results(self, answer: Any, most: int | None = None) -> list[Outcome]:
        """Its outcome on each case, up to the one on which it was stopped."""
        n_cases = len(self._expected[:most])  # the solution's time is not the student's
        results = []
        with standing_in(self.given, namespace_of(answer)):
            try:
                with within_limits():
                    for number in range(n_cases):
                        results.append(self._trial(answer, number))
                        if results[-1].never_ends:
                            break
            except NeverEnds as error:  # it came between two calls
                results[-1:] = [Outcome(error=error)]
        return results

    # Comparing the results, part by part

    @cached_property
    def _part_names(self) -> dict[str, Any]:
        """The parts, if the solution always returns a dict or a tuple of the same."""
        names = part_names(self._expected[0].raw)
        is_fixed = all(part_names(own.raw) == names for own in self._expected)
        return names if is_fixed and len(names) > 1 else {}

    def _in_parts(self, result: Outcome) -> dict[str, Any]:
        """A result's value by part. A part that it does not have is blank."""
        names = self._part_names
        like = self._expected[0].value
        if not names:
            return {WHOLE: result.value}
        if isinstance(like, dict) and isinstance(result.value, dict):
            return dict(zip(names, parts_named(result.value, like).values()))
        are_lists = isinstance(like, list) and isinstance(result.value, list)
        if are_lists and len(result.value) == len(names):
            return dict(zip(names, result.value))
        return dict.fromkeys(names, ...)

    def _by_part(self, results: list[Outcome]) -> dict[str, list[Any]]:
        """For each part, its value on each case."""
        rows = [self._in_parts(result) for result in results]
        return {name: [row[name] for row in rows] for name in rows[0]}

    def _tolerance(self, rights: list[Any], answers: list[Any]) -> Tolerance:
        if self.tolerance is not None:
            return self.tolerance
        return in_code(numbers_in(rights), numbers_in(answers))

    def _failures(self, results: list[Outcome]) -> dict[str, list[int]]:
        """For each part, the cases on which it is wrong."""
        rights = self._by_part(self._expected)
        failures = {}
        for name, values in self._by_part(results).items():
            tolerance = self._tolerance(rights[name], values)
            failures[name] = [
                number
                for number, (result, expected) in enumerate(
                    zip(results, self._expected)
                )
                if type(result.error) is not type(expected.error)
                or not same(values[number], rights[name][number], tolerance)
            ]
        return failures

    def accepts(self, answer: Any) -> bool:
        """Whether it is right on every case. A first few settle most wrong answers."""
        tries = (self._results(answer, most) for most in (3, None))
        return not any(any(self._failures(own).values()) for own in tries)

    # The verdict

    def judge(self, answer: Any) -> Feedback:
        if answer is None or answer is ...:
            return Feedback(self.id, NOT_ATTEMPTED, f"Define `{self.variable}`.")
        if not callable(answer):
            message = (
                "Pass the function itself, without calling it: "
                f'`cc.check("{self.id}", {self.variable})`.'
            )
            return Feedback(self.id, WRONG, message)
        if method := unwritten_method(answer):
            return self._unwritten(method)
        results = self._results(answer)
        if all(map(is_blank, results)):
            return self._unwritten(self.variable)
        failures = self._failures(results)
        if not any(failures.values()):
            return Feedback(self.id, CORRECT, self.takeaway)
        return self._wrong(results, failures)

    def _unwritten(self, name: str) -> Feedback:
        message = f"Write the body of {code(name)}, in place of `...`."
        return Feedback(self.id, NOT_ATTEMPTED, message)

    @cached_property
    def _suspects(self) -> tuple[list[naming.Suspect], list[naming.Suspect]]:
        singles = naming.single_suspects(self.solution, self.mistakes, self._trial)
        pairs = naming.paired_suspects(self.solution, self.mistakes, self._trial)
        return singles, pairs

    def _diagnosis(self, evidence: naming.Evidence) -> naming.Diagnosis:
        if not evidence.results[-1].never_ends:
            with suppress(NeverEnds), within_limits():  # a known mistake may not end
                return naming.diagnose(evidence, *self._suspects)
        return naming.Diagnosis([], [])

    def _wrong(
        self, results: list[Outcome], failures: dict[str, list[int]]
    ) -> Feedback:
        failing = sorted(set().union(*failures.values()))
        tolerance = self._tolerance([own.value for own in self._expected], [])
        certain, possible = self._diagnosis(
            naming.Evidence(results, failing, tolerance)
        )
        paragraphs = list(certain)
        if len(certain) == 2:
            paragraphs.insert(0, "There are two mistakes.")
        if possible:
            paragraphs.append(one_of(possible))
        # An endless loop is what matters most, and it was the last case to be tried.
        number = failing[-1] if results[-1].never_ends else failing[0]
        paragraphs.append(self._what_happened(results[number], number))
        if not certain:
            advice = self._advice(results, number, tolerance)
            paragraphs[-1] += f" {advice} {self._where_to_get_help}".replace("  ", " ")
        text = "\n\n".join(paragraphs)
        parts = [
            Part(name, WRONG if failures[name] else CORRECT)
            for name in self._part_names
        ]
        if any(result.error is not None for result in results):
            parts = []  # no part was returned on that case
        if type(results[number].error) is NameError and not certain:
            return NameIsMissing(self.id, WRONG, text)
        return not_wholly_right(self.id, parts, certain, text)

    def _what_happened(self, result: Outcome, number: int) -> str:
        call = code(self._call_text(self.all_cases[number]))
        at = f" That was at {result.place}." if result.place else ""
        if result.never_ends:
            return (
                f"{call} did not finish, so it was stopped.{at} All the cases together "
                f"get {running.MOST_SECONDS:g} s. Does every pass through your loop "
                "bring it nearer to its end?"
            )
        if result.error is not None:
            error = code(f"{type(result.error).__name__}: {result.error}")
            return f"{call} raised {error}.{at}"
        got, wanted = shown_apart(result.raw, self._expected[number].raw)
        return f"{call} returned {code(got)}, but should return {code(wanted)}."

    def _advice(self, results: list[Outcome], number: int, tolerance: Tolerance) -> str:
        result = results[number]
        if self.call and "'NoneType' object has no attribute" in str(result.error):
            return "Does `fit` end with `return self`?"
        if type(result.error) is NameError:
            return "If an earlier cell defines that name, run that cell first."
        if result.error is not None:
            return ""
        if all(own.raw is None for own in results):
            return "Is a `return` missing? Printing a value does not return it."
        if advice := slip(result.value, self._expected[number].value, tolerance):
            return advice
        takes_a_list = any(isinstance(x, list) for x in self.all_cases[number])
        is_constant = all(naming.agree(own, result, tolerance) for own in results)
        if takes_a_list and is_constant:
            return (
                "It returns the same for every input. If you compare a whole list "
                "with `==`, Python gives a single False: make it an array first, with "
                "`np.array`."
            )
        return ""


def in_stages(*stages: InCode) -> list[InCode]:
    """The stages of a build. Each is tried with the solutions of those before it."""
    return [
        replace(stage, given=[earlier.solution for earlier in stages[:number]])
        for number, stage in enumerate(stages)
    ]


@contextmanager
def standing_in(given: Sequence[Any], namespace: dict[str, Any]) -> Iterator[None]:
    """For a moment, put these functions in place of the student's own."""
    names = [function.__name__ for function in given]
    own = {name: namespace[name] for name in names if name in namespace}
    namespace.update(zip(names, given))
    try:
        yield
    finally:
        for name in names:
            del namespace[name]
        namespace.update(own)


def is_blank(result: Outcome) -> bool:
    return result.raw is ... or isinstance(result.error, NotImplementedError)


def unwritten_method(answer: Any) -> str:
    """In a class, the first method that still does nothing but `return ...`."""
    members = vars(answer) if isinstance(answer, type) else {}
    return next((name for name, own in members.items() if is_unwritten(own)), "")


def is_unwritten(function: Any) -> bool:
    if not inspect.isfunction(function):
        return False
    compiled = function.__code__
    return ... in compiled.co_consts and not compiled.co_names


def part_names(result: Any) -> dict[str, Any]:
    """For a dict or a tuple: what to call each part, and its key or its position."""
    if isinstance(result, dict):
        return {str(key): key for key in result}
    if isinstance(result, tuple):
        return {f"value {i + 1}": i for i in range(len(result))}
    return {}

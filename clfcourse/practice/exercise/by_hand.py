"""An exercise whose answer is a value, or several."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..feedback import (
    CORRECT,
    NOT_ATTEMPTED,
    WRONG,
    Feedback,
    Part,
    code,
    not_wholly_right,
    shown,
)
from ..matching import Unordered, form, leaves, normal, parts_named, same
from ..tolerances import Tolerance, by_hand
from .base import Exercise, Mistake, one_of
from .slips import slip

WHOLE = "the whole answer"  # the one part of an answer that has no others


@dataclass(frozen=True, kw_only=True)
class ByHand(Exercise):
    """The answer is a value, kept in `variable`.

    A dict or a list has parts, and each gets a verdict. If the solution is a dict, a
    mistake may name only some keys. `outline` is the working, with ___ for its gaps.
    """

    variable: str
    solution: Any
    mistakes: Sequence[Mistake] = ()
    takeaway: str = ""  # said once the answer is right
    outline: Sequence[str] = ()
    tolerance: Tolerance = by_hand

    def solution_outline(self) -> str:
        return "\n".join(["```text", *self.outline, "```"]) if self.outline else ""

    def judge(self, answer: Any) -> Feedback:
        expected = normal(self.solution)
        given = normal(answer, expected)
        if is_blank(given):
            message = f"Put your answer in `{self.variable}`, in place of `...`."
            return Feedback(self.id, NOT_ATTEMPTED, message)
        answer = in_parts_of(expected, given)
        if same(answer, expected, self.tolerance):
            return Feedback(self.id, CORRECT, self.takeaway)
        if has_same_parts(answer, expected) and not is_blank(answer):
            return self._by_part(parts_of(answer), parts_of(expected))
        return self._as_a_whole(given, expected)

    def _as_a_whole(self, answer: Any, expected: Any) -> Feedback:
        messages = [
            mistake.message
            for mistake in self.mistakes
            if same(answer, normal(mistake.answer, expected), self.tolerance)
        ]
        if len(messages) == 1:
            return Feedback(self.id, WRONG, messages[0], messages[0])
        advice = (
            one_of(messages) if messages else slip(answer, expected, self.tolerance)
        )
        advice = advice or f"{code(shown(answer))} is not right."
        return Feedback(self.id, WRONG, f"{advice} {self._where_to_get_help}".strip())

    def _by_part(self, answer: dict[Any, Any], expected: dict[Any, Any]) -> Feedback:
        wrong = [
            key
            for key in expected
            if not is_blank(answer[key])
            and not same(answer[key], expected[key], self.tolerance)
        ]
        notes, named = self._explain(answer, wrong)
        parts = []
        for key in expected:
            if key in wrong:
                note = notes.get(key) or slip(
                    answer[key], expected[key], self.tolerance
                )
                parts.append(Part(str(key), WRONG, note or ""))
            else:
                status = NOT_ATTEMPTED if is_blank(answer[key]) else CORRECT
                parts.append(Part(str(key), status))
        is_explained = set(wrong) <= set(notes)
        ending = "" if is_explained else self._where_to_get_help
        return not_wholly_right(self.id, parts, named, ending)

    def _explain(
        self, answer: dict[Any, Any], wrong: list[Any]
    ) -> tuple[dict[Any, str], list[str]]:
        """What to say about each wrong part, and the mistakes that are certain.

        A mistake that accounts for more of the wrong parts is preferred.
        """
        accounts_for: dict[str, list[Any]] = {}
        for mistake in self.mistakes:
            parts = parts_of(normal(mistake.answer, normal(self.solution)))
            if all(same(answer.get(k), v, self.tolerance) for k, v in parts.items()):
                keys = [key for key in wrong if key in parts]
                so_far = accounts_for.get(mistake.message, [])
                accounts_for[mistake.message] = max(so_far, keys, key=len)

        notes: dict[Any, str] = {}
        named = []
        for keys in sorted(accounts_for.values(), key=len, reverse=True):
            if not keys or any(key in notes for key in keys):
                continue
            rivals = [text for text, own in accounts_for.items() if own == keys]
            named += rivals if len(rivals) == 1 else []
            notes |= dict.fromkeys(keys[1:], f"See {code(str(keys[0]))}.")
            notes[keys[0]] = rivals[0] if len(rivals) == 1 else one_of(rivals)
        return notes, named


def is_blank(answer: Any) -> bool:
    values = leaves(answer)
    return answer is None or (bool(values) and all(leaf is ... for leaf in values))


def parts_of(answer: Any) -> dict[Any, Any]:
    """A normal answer's parts, by name. The order of a set's members means nothing."""
    if isinstance(answer, dict):
        return answer
    if isinstance(answer, list) and not isinstance(answer, Unordered):
        return {f"entry {i}": entry for i, entry in enumerate(answer, start=1)}
    return {WHOLE: answer}


def has_same_parts(answer: Any, expected: Any) -> bool:
    names = parts_of(expected).keys()
    is_alike = form(answer) == form(expected) and parts_of(answer).keys() == names
    return is_alike and len(names) > 1


def in_parts_of(expected: Any, answer: Any) -> Any:
    """The answer with the solution's parts. Those that it leaves out are blank."""
    if isinstance(answer, dict) and isinstance(expected, dict) and expected:
        return parts_named(answer, expected)
    if type(answer) is type(expected) is list:
        return answer + [...] * (len(expected) - len(answer))
    return answer

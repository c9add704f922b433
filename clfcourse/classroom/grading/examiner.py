"""What runs inside the worker, where the answers are.

A notebook's cells run once, from the top, and a statement that fails or takes too long
is skipped. An answer earns its mark if it was right at its last check, or is right
when the notebook ends.
"""

import re
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from typing import Any

from ...practice import bank, checking
from ...practice.exercise import Exercise, InCode, Question, running
from ...practice.exercise.base import defined
from ...practice.feedback import CORRECT, NOT_ATTEMPTED, WRONG, Feedback
from ..names import names_defined
from . import conditions, masters, private
from .jobs import TIME_OF_A_CHECK, Job, Key, too_slow
from .statements import Session, Statement, shell, statements_of, what_it_did

MOST_NOTES = 3  # about one cell


class Examiner:
    """The exercises, with all that is the same for every student worked out."""

    def __init__(self, key: Key) -> None:
        conditions.set_up()
        self.exercises: dict[str, Exercise] = {}
        self.described: list[dict[str, Any]] = []
        if key.sheet:
            self._use_sheet(key)
        else:
            self._use_master(key)
        self.files = {id: private.files_in_cases(e) for id, e in self.exercises.items()}
        self._modules = private.modules_here()
        self._checker = list(conditions.parts_of_the_checker())

    def _use_sheet(self, key: Key) -> None:
        self.exercises = bank.exercises_beside(key.sheet)  # an old copy may have them
        session = masters.new_session()
        for number, source in key.cells.items():  # this imports what the sheet needs
            list(masters.faults_in(source, number, session))
        for exercise in self.exercises.values():
            if isinstance(exercise, InCode):
                exercise.prepare()

    def _use_master(self, key: Key) -> None:
        exercises, defined_in = masters.load_master(key.cells)
        # The students have no hints, so no verdict may point to one.
        self.exercises = {id: replace(exercises[id], hints=()) for id in exercises}
        defined.clear()  # a student's own checks must not learn what is right
        hidden = defined_in.values()
        text = "\n".join(own for n, own in key.shown.items() if n not in hidden)
        for id, exercise in self.exercises.items():
            self.described.append(masters.describe(exercise, defined_in[id], text))

    def examine(self, job: Job, say: Callable[..., None]) -> dict[str, Any]:
        """Run a notebook and judge it. This process is of no use for another."""
        private.forget_modules(self._modules, job.shares_modules)
        conditions.keep_result("")  # in place of what the master showed last
        conditions.limit_memory()
        running.MOST_SECONDS = job.seconds
        sitting = Sitting(self, job, say)
        notes = list(sitting.run_cells())
        verdicts = [asdict(sitting.verdict(id)) for id in job.ids]
        changes = {
            key for owner, key, own in self._checker if owner.get(key) is not own
        }
        return {"verdicts": verdicts, "notes": notes, "changes": sorted(changes)}


class Sitting:
    """One run of one notebook. It tells the grader of each step before it takes it."""

    def __init__(self, examiner: Examiner, job: Job, say: Callable[..., None]) -> None:
        self._examiner = examiner
        self._job = job
        self._say = say
        self._session = Session(shell().user_ns)
        self._last_checks: dict[str, Feedback] = {}
        checking.listeners.append(self._hear)

    def run_cells(self) -> Iterator[str]:
        """Run every cell, and give a note on each fault."""
        for statement in statements_of(self._job.imports, "<imports>"):
            self._session.run(statement)
        conditions.fix_chance()
        namespace = self._session.namespace
        for number, source in self._job.cells.items():
            # A forgotten copy of a blank cell must not undo an answer.
            names = names_defined(source) if source in self._job.blanks else set()
            answers = {name: namespace[name] for name in names if name in namespace}
            faults = list(self._run_cell(f"<cell {number}>", source))
            namespace.update(answers)
            yield from (f"Cell {number} {fault}" for fault in faults[:MOST_NOTES])

    def _run_cell(self, label: str, source: str) -> Iterator[str]:
        if fault := self._job.skipped.get(label):
            yield f"{fault}."
            return
        self._say(step=label, seconds=self._job.seconds)
        try:
            conditions.close_figures()
            statements = statements_of(source, label)
        except Exception as error:
            yield f"is not valid Python: {error}"
            return
        for position, statement in enumerate(statements):
            step = f"{label} {position}"
            if fault := self._job.skipped.get(step) or self._run(step, statement):
                yield f"{fault}, {statement.place}"

    def _run(self, step: str, statement: Statement) -> str:
        """Run a statement, and say what went wrong, if anything."""
        seconds = self._job.seconds
        if re.search(r"\bcheck\(", statement.text):  # it keeps the answer to the limit
            seconds *= TIME_OF_A_CHECK
        self._say(step=step, seconds=seconds)
        start = time.process_time()
        error = self._session.run(statement)
        if time.process_time() - start > seconds:  # the grader was slow to look
            self._give_up(too_slow(self._job.seconds))
        if isinstance(error, MemoryError):
            self._session.namespace.clear()  # what it holds leaves none for the rest
            self._give_up(what_it_did(error))
        return "" if error is None else what_it_did(error)

    def _give_up(self, fault: str) -> None:
        self._say(stop=fault)
        raise SystemExit

    def _judged(self, exercise: Exercise, answer: Any) -> Feedback:
        with private.lending(self._examiner.files[exercise.id]):
            return checking.judged(exercise, answer)

    def _hear(self, id: str, answer: Any, feedback: Feedback) -> None:
        exercise = self._examiner.exercises.get(id)
        if exercise is None:
            return
        if checking.find(id) is not exercise:  # the student was told only of its form
            feedback = self._judged(exercise, answer)
        if feedback.status != NOT_ATTEMPTED:  # a forgotten blank undoes no answer
            self._last_checks[id] = feedback

    def verdict(self, id: str) -> Feedback:
        """The better of the verdicts at the last check, and now."""
        exercise = self._examiner.exercises[id]
        last = self._last_checks.get(id)
        if last and (last.status == CORRECT or isinstance(exercise, Question)):
            return last
        if fault := self._job.skipped.get(id):
            return last or Feedback(id, WRONG, f"When checked, the answer {fault}.")
        self._say(step=id, seconds=TIME_OF_A_CHECK * self._job.seconds)
        answer = self._session.namespace.get(getattr(exercise, "variable", ""))
        now = self._judged(exercise, answer)
        if last and (last.credit > now.credit or now.status == NOT_ATTEMPTED):
            return last
        return now

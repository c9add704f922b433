"""A solution with one operator, comparison, constant or axis changed is refused.

A few such mutants behave exactly as the solution does. Each is listed under
equivalent_mutants/, as "id | the changed line  # why", and is tried on more cases.
"""

from dataclasses import replace
from pathlib import Path

import pytest
from mutating import mutants

from clfcourse.practice import bank
from clfcourse.practice.exercise import InCode, running
from clfcourse.practice.exercise.solution_text import defined_by, notebook_cell

pytestmark = pytest.mark.slow

CODING = [
    exercise
    for sheet in bank.sheets()
    for exercise in bank.exercises_of(sheet).values()
    if isinstance(exercise, InCode)
]
EQUIVALENT = [
    line.partition("  # ")
    for path in Path(__file__).with_name("equivalent_mutants").glob("*.txt")
    for line in path.read_text(encoding="utf-8").splitlines()
]


@pytest.fixture(autouse=True)
def stop_endless_mutants_soon(monkeypatch):
    monkeypatch.setattr(running, "MOST_SECONDS", 3)


def accepted_mutants(exercise):
    sources = mutants(notebook_cell(exercise.solution))
    functions = {line: defined_by(sources[line], exercise.solution) for line in sources}
    return {line: f for line, f in functions.items() if exercise.accepts(f)}


@pytest.mark.parametrize("exercise", CODING, ids=lambda exercise: exercise.id)
def test_every_mutant_that_behaves_differently_is_refused(exercise):
    accepted = accepted_mutants(exercise)
    start = f"{exercise.id} | "
    listed = [line for line, _, why in EQUIVALENT if line.startswith(start) and why]
    assert sorted(start + line for line in accepted) == sorted(listed)
    if accepted and exercise.random_case:  # otherwise there are no more cases to try
        more = exercise.random_cases(5 * exercise.n_random, seed=1)
        harder = replace(exercise, cases=more, random_case=None)
        assert [line for line, f in accepted.items() if not harder.accepts(f)] == []


def test_the_mutants_of_a_small_function():
    assert set(mutants("def f(a):\n    return a.sum(axis=1) < -b")) == {
        "return a.sum(axis=1) <= -b",
        "return a.sum(axis=1) > -b",
        "return a.sum(axis=1) < b",
        "return a.mean(axis=1) < -b",
        "return a.sum(axis=0) < -b",
        "return a.sum(axis=2) < -b",
    }


def test_too_few_cases_would_let_a_mutant_through():
    exercise = bank.exercises_of("16")["16.2"]
    assert accepted_mutants(
        replace(exercise, cases=exercise.cases[:1], random_case=None)
    )

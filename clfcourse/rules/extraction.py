"""Rules that imitate any fitted model."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..classifier import clone
from ..evaluation.validation import holdout
from ..models.tree import Tree
from ..support.arguments import require
from ..support.markup import Preformatted
from ..table import Data, Labels
from .c45rules import tree_rules
from .ripper import RIPPER
from .rule_set import RuleSet


@dataclass(frozen=True, eq=False, repr=False)
class Extraction(Preformatted):
    """Rules, and their fidelity: how often they agree with the model on records that they did not learn from."""

    rules_: RuleSet
    fidelity_: float

    def predict(self, X: Data) -> Labels:
        """What the rules say of each record."""
        return self.rules_.predict(X)

    def __repr__(self) -> str:
        return f"{self.rules_}\nFidelity on held-out records: {self.fidelity_:.3f}"


def extract_rules(
    fitted_model: Any,
    X: Data,
    learner: Any = None,
    test_size: float = 1 / 3,
    random_state: int | None = 0,
) -> Extraction:
    """Let the model label X, learn rules from its labels, and test them on a share of X held back.

    `learner` is any rule learner or tree; by default RIPPER. The true classes are never consulted.
    """
    require(
        hasattr(fitted_model, "predict"), f"{fitted_model!r} has no predict method."
    )
    X_train, X_test, said_train, said_test = holdout(
        X, np.asarray(fitted_model.predict(X)), test_size, random_state
    )
    imitator = clone(RIPPER() if learner is None else learner).fit(X_train, said_train)
    require(
        isinstance(imitator, Tree) or hasattr(imitator, "rules_"),
        "learner must be a rule learner or a tree.",
    )
    rules = tree_rules(imitator) if isinstance(imitator, Tree) else imitator.rules_
    return Extraction(rules, float(np.mean(rules.predict(X_test) == said_test)))

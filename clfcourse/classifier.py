"""What every model shares: parameters, fit, predict and explain."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
import pandas as pd

from .support.arguments import check_choice, plain, require
from .support.markup import Shown
from .table import (
    Data,
    Floats,
    Ints,
    Labels,
    Records,
    Schema,
    check_lengths,
    class_position,
    encode_labels,
    sorted_classes,
)


class NotFittedError(ValueError, AttributeError):
    """A model was asked for something that it only has after `fit`."""


class NotLinearError(ValueError, AttributeError):
    """Only a linear machine for two classes has one weight for each attribute."""


class ConvergenceWarning(UserWarning):
    """A solver stopped at its cap, short of the optimum."""


@dataclass(frozen=True, eq=False, repr=False)
class Explanation(Shown):
    """Why a model made one prediction: a sentence, and the values that the prediction came from."""

    prediction: Any
    summary: str
    table: pd.DataFrame

    def _parts(self) -> list[Any]:
        return [f"Prediction: {self.prediction}. {self.summary}", self.table]


@dataclass(kw_only=True, eq=False, repr=False)
class Model:
    """A learner whose fields are its parameters. What it learns has a name that ends in `_`."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The parameters by name; if `deep`, also those of inner models, as `outer__inner`."""
        params = {field.name: getattr(self, field.name) for field in fields(self)}
        for outer, value in list(params.items()):
            if deep and hasattr(value, "get_params"):
                params |= {
                    f"{outer}__{name}": inner
                    for name, inner in value.get_params().items()
                }
        return params

    def set_params(self, **params: Any) -> Self:
        """Change parameters; they take effect at the next `fit`."""
        for name, value in sorted(params.items()):
            check_choice(
                f"A parameter of {type(self).__name__}", name, self.get_params()
            )
            outer, _, inner = name.partition("__")
            if inner:
                getattr(self, outer).set_params(**{inner: value})
            else:
                setattr(self, name, value)
        return self

    def _check_parameters(self) -> None:
        """Raise ValueError for a parameter that is out of range."""
        for field in fields(self):
            if check := field.metadata.get("check"):
                check(field.name, getattr(self, field.name))

    def _require_fitted(self) -> None:
        if "schema_" not in vars(self):
            raise NotFittedError(
                f"This {type(self).__name__} is not fitted yet: call fit(X, y) first."
            )

    def _encode(self, X: Data) -> Floats:
        self._require_fitted()
        schema: Schema = vars(self)["schema_"]
        return schema.encode(X)

    def __repr__(self) -> str:
        changed = [
            f for f in fields(self) if repr(getattr(self, f.name)) != repr(f.default)
        ]
        values = {f.name: getattr(self, f.name) for f in changed}
        shown = (
            f"{name}={getattr(value, '__name__', None) or repr(value)}"
            for name, value in values.items()
        )
        return f"{type(self).__name__}({', '.join(shown)})"

    def __sklearn_tags__(self) -> Any:
        """Only scikit-learn calls this, so only then is it imported."""
        from sklearn.utils import (
            ClassifierTags,
            InputTags,
            RegressorTags,
            Tags,
            TargetTags,
        )

        classifies = isinstance(self, Classifier)
        return Tags(
            estimator_type="classifier" if classifies else "regressor",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags() if classifies else None,
            regressor_tags=None if classifies else RegressorTags(),
            input_tags=InputTags(allow_nan=True, categorical=True, string=True),
        )


class Classifier(Model):
    """A model that predicts classes. A subclass writes `_learn`, `_scores` and `_explain`."""

    def fit(self, X: Data, y: Data) -> Self:
        """Learn from the records X and their classes y."""
        return self._fit(Records.of(X, y))

    def class_scores(self, X: Data) -> Floats:
        """Records × `classes_`; higher is likelier. These are the probabilities, where there are any."""
        return self._scores(self._encode(X))

    def scores_for(self, X: Data, label: Any) -> Floats:
        """Each record's score for one class: what a threshold or a curve needs."""
        return self.class_scores(X)[:, class_position(label, self.classes_)]

    def predict(self, X: Data) -> Labels:
        """The predicted class of each record."""
        matrix = self._encode(X)
        return self.classes_[self._decide(matrix)]

    def score(self, X: Data, y: Data) -> float:
        """The accuracy on the records X, whose true classes are y."""
        predicted, (classes, codes) = self.predict(X), encode_labels(y)
        check_lengths(X=predicted, y=codes)
        sorted_classes(
            [*classes, *self.classes_], "y and the training labels"
        )  # 1 is never "1"
        return float(np.mean(predicted == classes[codes]))

    def explain(self, record: Data) -> Explanation:
        """Why one record, a Series or a dict, gets its prediction."""
        if isinstance(record, pd.Series | Mapping):
            record = pd.DataFrame([dict(record)])
        matrix = self._encode(record if np.ndim(record) == 2 else [list(record)])
        require(len(matrix) == 1, f"explain takes one record, not {len(matrix)}.")
        return Explanation(
            plain(self.classes_[self._decide(matrix)[0]]), *self._explain(matrix)
        )

    def _fit(self, records: Records) -> Self:
        self._check_parameters()
        vars(self).pop(
            "schema_", None
        )  # if learning fails, the model is not left half fitted
        self.classes_ = records.classes
        self._learn(records)
        self.schema_ = records.schema
        return self

    def _learn(self, records: Records) -> None:
        raise NotImplementedError

    def _scores(self, X: Floats) -> Floats:
        raise NotImplementedError

    def _decide(self, X: Floats) -> Ints:
        return self._scores(X).argmax(axis=1)

    def _explain(self, x: Floats) -> tuple[str, pd.DataFrame]:
        """The summary and the table for a matrix of one row."""
        raise NotImplementedError


class ProbabilisticClassifier(Classifier):
    """A classifier whose scores are probabilities."""

    def predict_proba(self, X: Data) -> Floats:
        """Records × `classes_`; each row sums to one."""
        return self.class_scores(X)


class WeightedClassifier(ProbabilisticClassifier):
    """A classifier that can count some training records more than others."""

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        """Learn from the records X and their classes y. A record of weight 2 counts as two records."""
        records = Records.of(X, y, sample_weight)
        return self._fit(
            records
            if records.weights.all()
            else records[np.flatnonzero(records.weights)]
        )


def clone(model: Any) -> Any:
    """An unfitted model with the same parameters. It may be scikit-learn's, or a student's own."""
    require(
        not isinstance(model, type),
        f"Pass a model, not its class: add () after {model!r}.",
    )
    require(
        hasattr(model, "fit") and hasattr(model, "predict"),
        f"{model!r} has no fit and predict.",
    )
    if hasattr(model, "__sklearn_clone__"):
        return model.__sklearn_clone__()
    if isinstance(model, Model):
        return type(model)(**deepcopy(model.get_params(deep=False)))
    return deepcopy(model)


def shares(weights: Floats) -> Floats:
    """Weights divided by their total along the last axis; zeros where there is no weight at all."""
    return weights / np.maximum(weights.sum(axis=-1, keepdims=True), 1e-300)


def softmax(scores: Floats) -> Floats:
    """Probabilities in proportion to exp(score). The largest score is taken off, so nothing overflows."""
    return shares(np.exp(scores - scores.max(axis=-1, keepdims=True)))

"""What every model shares: parameters, fit, predict and explain."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from .schema import MOST_CELLS, Schema
from .support.arguments import check_choice, plain, require
from .support.arrays import Data, Floats, Ints, Labels
from .support.columns import check_lengths, check_order, count_rows
from .support.labels import UNSEEN, among_known, class_position
from .support.markup import Shown
from .table import Records, Table

MANY_CLASSES = 100  # with more, a limit on rows × classes applies

Term = tuple[str, Floats]  # a row of an explanation: a name, and a value for each class


class NotFittedError(ValueError, AttributeError):
    """A model was asked for something that it only has after `fit`."""


class NotLinearError(ValueError, AttributeError):
    """Only a linear machine for two classes has one weight for each attribute."""


class ConvergenceWarning(UserWarning):
    """A solver used up the steps that `max_iter` allowed it."""


@dataclass(frozen=True, eq=False, repr=False)
class Explanation(Shown):
    """Why a model made one prediction: a sentence, and the values behind it."""

    prediction: Any
    summary: str
    table: pd.DataFrame

    def _parts(self) -> list[Any]:
        return [f"Prediction: {self.prediction}. {self.summary}", self.table]

    def _table_format(self) -> dict[str, Any]:
        return super()._table_format() | {"max_rows": 120}


@dataclass(kw_only=True, eq=False, repr=False)
class Model:
    """A learner whose fields are its parameters.

    What it learns has a name that ends in `_`. Only fitting reads the parameters, so
    a fitted model does not change until it is fitted again.
    """

    _fitted = False

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The parameters by name; if `deep`, also `outer__inner` of inner models."""
        own = {field.name: getattr(self, field.name) for field in fields(self)}
        params = dict(own)
        for outer, value in own.items():
            if deep and hasattr(value, "get_params"):
                for inner, inner_value in value.get_params().items():
                    params[f"{outer}__{inner}"] = inner_value
        return params

    def set_params(self, **params: Any) -> Self:
        """Change parameters. They take effect at the next `fit`."""
        what = f"A parameter of {type(self).__name__}"
        for name, value in sorted(params.items()):
            check_choice(what, name, self.get_params())
            outer, _, inner = name.partition("__")
            if inner:
                getattr(self, outer).set_params(**{inner: value})
            else:
                setattr(self, name, value)
        return self

    @property
    def n_features_in_(self) -> int:
        """The number of attributes in the training data."""
        return len(self._schema().names)

    @property
    def feature_names_in_(self) -> Labels:
        """The attributes' names. As in scikit-learn, only if they came as text."""
        schema = self._schema()
        if not schema.named or not all(isinstance(n, str) for n in schema.names):
            raise AttributeError("The training columns had no names that are text.")
        return np.array(schema.names, dtype=object)

    def _check_parameters(self) -> None:
        """Raise ValueError for a parameter that is out of range."""
        for field in fields(self):
            check = field.metadata.get("check")
            if check is not None:
                check(field.name, getattr(self, field.name))

    def _require_fitted(self) -> None:
        if not self._fitted:
            name = type(self).__name__
            raise NotFittedError(
                f"This {name} is not fitted yet: call fit(X, y) first."
            )

    def _schema(self) -> Schema:
        self._require_fitted()
        return vars(self)["schema_"]

    def _encode(self, X: Data) -> Any:
        """New records as a matrix, read in the same way as the training records."""
        return Table.of(X, self._schema()).X

    def __repr__(self) -> str:
        changed = []
        for field in fields(self):
            value = getattr(self, field.name)
            if repr(value) != repr(field.default):
                shown = getattr(value, "__name__", None) or repr(value)
                changed.append(f"{field.name}={shown}")
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        """Only scikit-learn calls this, so only then is it imported."""
        from sklearn import utils

        classifies = isinstance(self, Classifier)
        return utils.Tags(
            estimator_type="classifier" if classifies else "regressor",
            target_tags=utils.TargetTags(required=True),
            classifier_tags=utils.ClassifierTags() if classifies else None,
            regressor_tags=None if classifies else utils.RegressorTags(),
            input_tags=utils.InputTags(
                allow_nan=True, categorical=True, string=True, sparse=True
            ),
        )


class Classifier(Model):
    """A model that predicts classes.

    A subclass writes `_learn`, `_scores` and `_explain`. They get encoded data that
    has been checked already.
    """

    # Whether it reads X as a Table. A model of texts, or of other models, does not.
    _reads_tables: ClassVar[bool] = True
    # Whether fitting builds tables with an entry for each record and each class
    _needs_rows_by_classes: ClassVar[bool] = True

    def fit(self, X: Data, y: Data) -> Self:
        """Learn from the records X and their classes y."""
        return self._fit(Records.of(X, y))

    def class_scores(self, X: Data) -> Floats:
        """Records × `classes_`. The higher a score, the likelier the class.

        If the model has probabilities, the scores are those.
        """
        return self._scores(self._encode(X))

    def scores_for(self, X: Data, label: Any) -> Floats:
        """Each record's score for one class: what a threshold or a curve needs."""
        scores = self.class_scores(X)
        return scores[:, class_position(label, self.classes_)]

    def predict(self, X: Data) -> Labels:
        """The predicted class of each record."""
        predicted = self._decide(self._encode(X))
        return self.classes_[predicted]

    def score(self, X: Data, y: Data) -> float:
        """The accuracy on the records X, whose true classes are y."""
        predicted = self.predict(X)
        actual = among_known(y, self.classes_)
        check_lengths(X=predicted, y=actual)
        check_order(X=X, y=y)
        is_right = (actual != UNSEEN) & (predicted == self.classes_[actual])
        return float(is_right.mean())

    def explain(self, record: Data) -> Explanation:
        """Why one record, a Series or a dict, gets its prediction."""
        x = self._encode(as_one_record(record))
        prediction = self.classes_[self._decide(x)[0]]
        summary, table = self._explain(x)
        return Explanation(plain(prediction), summary, table)

    def _fit(self, records: Records) -> Self:
        self._check_can_learn(len(records), len(records.classes))
        self._fitted = False  # if learning fails, the model must not be half fitted
        self.classes_ = records.classes
        self.schema_ = records.schema
        self._learn(records)
        self._fitted = True
        return self

    def _check_can_learn(self, n_rows: int, n_classes: int) -> None:
        self._check_parameters()
        if self._needs_rows_by_classes:
            check_number_of_classes(n_rows, n_classes, type(self).__name__)

    def _learn(self, records: Records) -> None:
        """Store all that prediction will need."""
        raise NotImplementedError

    def _scores(self, X: Any) -> Floats:
        """Records × classes."""
        raise NotImplementedError

    def _decide(self, X: Any) -> Ints:
        """Each record's predicted class, as a position in `classes_`."""
        return self._scores(X).argmax(axis=1)

    def _explain(self, x: Any) -> tuple[str, pd.DataFrame]:
        """The summary and the table for a matrix of one row."""
        raise NotImplementedError


class ProbabilisticClassifier(Classifier):
    """A classifier whose scores are probabilities."""

    def predict_proba(self, X: Data) -> Floats:
        """Records × `classes_`. Each row sums to one."""
        return self.class_scores(X)


class WeightedClassifier(ProbabilisticClassifier):
    """A classifier that can count some training records more than others."""

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        """Learn from the records X and their classes y.

        A record of weight 2 counts as two records, and one of weight 0 is left out.
        """
        return self._fit(Records.of(X, y, sample_weight))


def check_number_of_classes(n_rows: int, n_classes: int, purpose: str) -> None:
    """Refuse at once what would need a huge table of records × classes."""
    require(
        n_classes <= MANY_CLASSES or n_rows * n_classes <= MOST_CELLS,
        f"y has {n_classes:,} classes in {n_rows:,} rows: too many for {purpose}. "
        f"With over {MANY_CLASSES} classes, the limit on rows × classes is "
        f"{MOST_CELLS:,}. If y is an identifier or a measurement, it is not a class. "
        "Otherwise, merge the rare classes.",
    )


def as_one_record(record: Data) -> Data:
    """A Series, a dict, a list of values or a text, as the X of one record."""
    if isinstance(record, str):
        return [[record]]
    if np.ndim(record) == 2:
        n_rows = count_rows(record)
        require(n_rows == 1, f"explain takes one record, not {n_rows}.")
        return record
    if isinstance(record, (pd.Series, Mapping)):
        return pd.DataFrame([dict(record)])
    return [list(record)]


def strongest_first(terms: Iterable[Term]) -> list[Term]:
    """An explanation's terms, from the one that differs most between the classes."""
    return sorted(terms, key=lambda term: min(term[1]) - max(term[1]))


def table_of(terms: list[Term], classes: Labels) -> pd.DataFrame:
    """A row for each term, and a column for each class."""
    names, rows = zip(*terms)
    return pd.DataFrame(list(rows), list(names), classes)


def softmax(scores: Floats) -> Floats:
    """Probabilities in proportion to exp(score), for one row of scores or for many."""
    scores = np.asfortranarray(scores)  # the same table, but quicker with few columns
    # axis=-1 works along each row. keepdims=True leaves the results in a column, so
    # that each row is matched with its own result.
    largest = scores.max(axis=-1, keepdims=True)
    exponentials = np.exp(scores - largest)  # the largest of these is exp(0) = 1
    total = exponentials.sum(axis=-1, keepdims=True)
    return exponentials / total


def clone(model: Any) -> Any:
    """An unfitted model with the same parameters."""
    if isinstance(model, type):
        raise ValueError(f"Pass a model, not its class: add () after {model!r}.")
    if not hasattr(model, "fit") or not hasattr(model, "predict"):
        raise ValueError(f"{model!r} has no fit and predict.")
    if hasattr(model, "__sklearn_clone__"):
        return model.__sklearn_clone__()
    if isinstance(model, Model):
        params = deepcopy(model.get_params(deep=False))
        return type(model)(**params)
    return deepcopy(model)

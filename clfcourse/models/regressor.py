"""What the models that predict a number share."""

from ..classifier import Model
from ..evaluation.counts import ratio
from ..evaluation.errors import mean_squared_error
from ..support.arrays import Data, Floats
from ..support.columns import as_numbers, check_lengths, check_order
from ..table import Table


class Regressor(Model):
    """A model that predicts a number. A subclass writes `fit` and `predict`."""

    def predict(self, X: Data) -> Floats:
        """The predicted number for each record."""
        raise NotImplementedError

    def score(self, X: Data, y: Data) -> float:
        """R²: the share of the variance of y that the predictions account for."""
        check_order(X=X, y=y)
        error = mean_squared_error(y, self.predict(X))
        variance = as_numbers(y, "y").var()
        return float(1 - ratio(error, variance))

    def _checked(self, X: Data, y: Data) -> tuple[Table, Floats]:
        """What was passed to `fit`: the encoded records, and y."""
        self._check_parameters()
        table = Table.of(X)
        numbers = as_numbers(y, "y")
        check_lengths(X=table, y=numbers)
        check_order(X=X, y=y)
        return table, numbers

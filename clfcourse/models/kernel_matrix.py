"""The kernel between every two training records, without holding all of it."""

from collections import OrderedDict

import numpy as np

from ..support.arrays import Floats, chunks
from .kernels import Kernel
from .vectors import pairwise

CACHE = 5_000_000  # kernel values that are remembered: 40 MB
BLOCK = 8_000  # kernel values computed at once, or one row if that is more


class KernelMatrix:
    """Records × records. Rows are computed when needed, and recent ones are kept."""

    def __init__(self, kernel: Kernel, X: Floats) -> None:
        self.kernel = kernel
        self.X = np.asfortranarray(X)  # column by column, which is quicker to subtract
        self.rows_in_block = max(1, BLOCK // len(X))
        self.most_blocks = max(2, CACHE // (self.rows_in_block * len(X)))
        self.blocks: OrderedDict[int, Floats] = OrderedDict()  # the oldest use first

        # Each record with itself, read off small squares along the diagonal
        self.diagonal = np.empty(len(X))
        for rows in chunks(len(X), numbers_each=100, most_numbers=100 * 100):
            square = pairwise(kernel, self.X[rows], self.X[rows], "kernel")
            self.diagonal[rows] = square.diagonal()

    def row(self, i: int) -> Floats:
        """The kernel between record i and every record."""
        block, place = divmod(i, self.rows_in_block)
        if block in self.blocks:
            self.blocks.move_to_end(block)
        else:
            start = block * self.rows_in_block
            records = self.X[start : start + self.rows_in_block]
            self.blocks[block] = pairwise(self.kernel, records, self.X, "kernel")
            if len(self.blocks) > self.most_blocks:
                self.blocks.popitem(last=False)
        return self.blocks[block][place]

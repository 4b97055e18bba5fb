"""The one-to-one pairing of greatest weight, for tables that are mostly empty."""

from collections.abc import Mapping

import numpy as np
from scipy.optimize import linear_sum_assignment, linprog
from scipy.sparse import coo_array

# A dense table is quickest while it is small, but 10,000 entities a side would take 800 MB.
MAX_DENSE_CELLS = 1_000_000


def best_pairs(weights: Mapping[tuple[int, int], float]) -> list[tuple[int, int]]:
    """Keys of `weights` that share no row and no column. The weights are positive."""
    pairs = list(weights)
    if len(pairs) < 2:
        return pairs
    rows, columns = (np.unique(side, return_inverse=True)[1] for side in np.array(pairs).T)
    table = coo_array((np.fromiter(weights.values(), float), (rows, columns)))
    n_rows, n_columns = table.shape
    solve = _solve_dense if n_rows * n_columns <= MAX_DENSE_CELLS else _solve_sparse
    return [pairs[cell] for cell in np.flatnonzero(solve(table))]


def _solve_dense(table: coo_array) -> np.ndarray:
    """For each stored cell, whether it is chosen."""
    rows, columns = linear_sum_assignment(table.toarray(), maximize=True)
    partners = np.full(table.shape[0], -1)
    partners[rows] = columns
    return partners[table.row] == table.col


def _solve_sparse(table: coo_array) -> np.ndarray:
    """The same as a linear program, whose corners are whole for any bipartite graph."""
    cells = np.tile(np.arange(table.nnz), 2)
    ends = np.concatenate([table.row, table.shape[0] + table.col])
    incidence = coo_array((np.ones(len(cells)), (ends, cells)))
    result = linprog(-table.data, A_ub=incidence, b_ub=np.ones(incidence.shape[0]))
    return result.x > 0.5

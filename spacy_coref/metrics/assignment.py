"""The one-to-one pairing of greatest weight, for tables that are mostly empty."""

from collections.abc import Mapping

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import coo_array, eye_array, hstack
from scipy.sparse.csgraph import connected_components, min_weight_full_bipartite_matching

# A dense table is quickest while it is small, but 10,000 entities a side would take 800 MB.
MAX_DENSE_CELLS = 250_000
# The sparse solver passes over every column for each row, so it is given few cells at a time.
CELLS_PER_BATCH = 1_000


def best_pairs(weights: Mapping[tuple[int, int], float]) -> list[tuple[int, int]]:
    """Keys of `weights` that share no row and no column. The weights are positive."""
    pairs = list(weights)
    if len(pairs) < 2:
        return pairs
    table = _table(np.fromiter(weights.values(), float), *np.array(pairs).T)
    if table.shape[0] * table.shape[1] <= MAX_DENSE_CELLS:
        chosen = _chosen(table, *linear_sum_assignment(table.toarray(), maximize=True))
    else:
        chosen = np.zeros(len(pairs), dtype=bool)
        for cells in _independent_batches(table):
            batch = _table(table.data[cells], table.row[cells], table.col[cells])
            chosen[cells] = _solve_sparse(batch)
    return [pairs[cell] for cell in np.flatnonzero(chosen)]


def _table(weights: np.ndarray, *sides: np.ndarray) -> coo_array:
    """The cells in their order, without empty rows or columns."""
    rows, columns = (np.unique(side, return_inverse=True)[1] for side in sides)
    return coo_array((weights, (rows, columns)))


def _independent_batches(table: coo_array) -> list[np.ndarray]:
    """The indices of the cells, in batches of which no two share a row or a column."""
    n_nodes = sum(table.shape)
    graph = coo_array((table.data, (table.row, table.shape[0] + table.col)), (n_nodes, n_nodes))
    components = connected_components(graph, directed=False)[1][table.row]
    batches = (np.bincount(components).cumsum() // CELLS_PER_BATCH)[components]
    order = np.argsort(batches, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(batches[order])) + 1)


def _solve_sparse(table: coo_array) -> np.ndarray:
    if table.shape[0] > table.shape[1]:
        table = table.T
    # SciPy pairs every row, so each gets a spare column that stands for having no partner.
    # It cannot hold a weight of 0, so the spare ones weigh 1 and the others 1 more than they do.
    raised = coo_array((table.data + 1, table.coords))
    padded = hstack([raised, eye_array(table.shape[0])], format="csr")
    return _chosen(table, *min_weight_full_bipartite_matching(padded, maximize=True))


def _chosen(table: coo_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """For each stored cell, whether it is one of the pairs."""
    partners = np.full(table.shape[0], -1)
    partners[rows] = columns
    return partners[table.row] == table.col

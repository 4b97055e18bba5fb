"""The one-to-one pairing of greatest weight, for tables that are mostly empty."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
import scipy  # loads each of its parts on first use, so that commands start quickly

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
        rows, columns = scipy.optimize.linear_sum_assignment(table.toarray(), maximize=True)
        chosen = _chosen(table, rows, columns)
    else:
        chosen = np.zeros(len(pairs), dtype=bool)
        for cells in _independent_batches(table):
            batch = _table(table.data[cells], table.row[cells], table.col[cells])
            chosen[cells] = _solve_sparse(batch)
    return [pairs[cell] for cell in np.flatnonzero(chosen)]


def _table(weights: np.ndarray, *sides: np.ndarray) -> scipy.sparse.coo_array:
    """The cells in their order, without empty rows or columns."""
    rows, columns = (np.unique(side, return_inverse=True)[1] for side in sides)
    return scipy.sparse.coo_array((weights, (rows, columns)))


def _independent_batches(table: scipy.sparse.coo_array) -> list[np.ndarray]:
    """The indices of the cells, in batches of which no two share a row or a column."""
    n_nodes = sum(table.shape)
    edges = (table.row, table.shape[0] + table.col)
    graph = scipy.sparse.coo_array((table.data, edges), shape=(n_nodes, n_nodes))
    components = scipy.sparse.csgraph.connected_components(graph, directed=False)[1][table.row]
    batches = (np.bincount(components).cumsum() // CELLS_PER_BATCH)[components]
    order = np.argsort(batches, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(batches[order])) + 1)


def _solve_sparse(table: scipy.sparse.coo_array) -> np.ndarray:
    if table.shape[0] > table.shape[1]:
        table = table.T
    # SciPy pairs every row, so each gets a spare column that stands for having no partner.
    # It cannot hold a weight of 0, so the spare ones weigh 1 and the others 1 more than they do.
    raised = scipy.sparse.coo_array((table.data + 1, (table.row, table.col)))
    padded = scipy.sparse.hstack([raised, scipy.sparse.eye_array(table.shape[0])], format="csr")
    rows, columns = scipy.sparse.csgraph.min_weight_full_bipartite_matching(padded, maximize=True)
    return _chosen(table, rows, columns)


def _chosen(table: scipy.sparse.coo_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """For each stored cell, whether it is one of the pairs."""
    partners = np.full(table.shape[0], -1)
    partners[rows] = columns
    return partners[table.row] == table.col

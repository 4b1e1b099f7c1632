#!/usr/bin/python3
"""Times a peer on an edge list, read as a simple undirected graph, and prints the seconds as JSON.

Usage: graph_peers.py FILE TASK. Only the task `read` counts the loading.
"""

import json
import sys
import time
from collections.abc import Callable
from functools import partial

# On one line, since numpy has types only where it is installed.
import igraph, numpy  # type: ignore


def read(path: str) -> igraph.Graph:
    return igraph.Graph.Read_Edgelist(path, directed=False)


def pagerank_loop(graph: igraph.Graph) -> Callable[[], None]:
    """Twenty products of a SciPy sparse matrix and a vector."""
    matrix = graph.get_adjacency_sparse().astype(numpy.float64)
    count = graph.vcount()
    inverse_degrees = 1 / numpy.clip(graph.degree(), 1, None)

    def run() -> None:
        ranks = numpy.ones(count) / count
        for _ in range(20):
            ranks = 0.85 * matrix.dot(ranks * inverse_degrees) + 0.15 / count

    return run


def work_of(path: str, task: str) -> Callable[[], object]:
    if task == "read":
        return partial(read, path)
    graph = read(path).simplify()
    if task == "pagerank":
        return pagerank_loop(graph)
    if task == "components":
        return partial(graph.connected_components)
    return partial(graph.motifs_randesu, int(task.removeprefix("motif-")))


def main() -> None:
    work = work_of(*sys.argv[1:])
    start = time.perf_counter()
    work()
    print(json.dumps({"seconds": time.perf_counter() - start}))


if __name__ == "__main__":
    main()

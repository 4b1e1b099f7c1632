#!/usr/bin/python3
"""Judges a drawing of an edge list, and prints the figures as JSON.

Usage: drawings.py FILE [TABLE]. TABLE is a `vertices.csv`; without it, sfdp draws and is timed.
"""

import json
import random
import subprocess
import sys
import time
from typing import Any

import igraph, numpy  # type: ignore
from graph_peers import read
from scipy.spatial import KDTree  # type: ignore


def drawn_by_sfdp(graph: igraph.Graph) -> tuple[Any, float]:
    statements = [*range(graph.vcount()), *("%d--%d" % edge.tuple for edge in graph.es)]
    source = "graph { node [shape=point] " + " ".join(map(str, statements)) + " }"
    start = time.perf_counter()
    plain = subprocess.check_output(["sfdp", "-Tplain", "-Goverlap=true"], input=source, text=True)
    seconds = time.perf_counter() - start
    nodes = [line for line in plain.splitlines() if line.startswith("node")]
    return numpy.loadtxt(nodes, usecols=(2, 3)), seconds


def sample(graph: igraph.Graph, most: int) -> list[int]:
    return random.Random(0).sample(range(graph.vcount()), min(most, graph.vcount()))


def stress(graph: igraph.Graph, points: Any) -> float:
    """The mean squared relative error of distances against hops, at the best scale."""
    per_hop = []
    for source in sample(graph, 100):
        hops = numpy.array(graph.distances(source)[0])
        others = (0 < hops) & (hops < numpy.inf)
        per_hop.append(numpy.hypot(*(points[others] - points[source]).T) / hops[others])
    ratios = numpy.concatenate(per_hop)
    return float(ratios.var() / numpy.square(ratios).mean())


def neighbors_kept(graph: igraph.Graph, points: Any) -> float:
    """The share of a vertex's k neighbors that are among the k points nearest to it."""
    index = KDTree(points)
    kept: list[bool] = []
    for vertex in sample(graph, 5000):
        _, nearest = index.query(points[vertex], graph.degree(vertex) + 1)
        kept.extend(numpy.isin(graph.neighbors(vertex), nearest))
    return sum(kept) / len(kept)


def main() -> None:
    graph = read(sys.argv[1])
    graph.vs.select(_degree=0).delete()  # igraph fills the gaps between ids.
    graph.simplify()
    figures = {}
    if sys.argv[2:]:
        points = numpy.loadtxt(sys.argv[2], delimiter=",", skiprows=1, usecols=(1, 2))
    else:
        points, figures["seconds"] = drawn_by_sfdp(graph)
    figures |= {"stress": stress(graph, points), "kept": neighbors_kept(graph, points)}
    print(json.dumps(figures))


if __name__ == "__main__":
    main()

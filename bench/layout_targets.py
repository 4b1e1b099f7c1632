"""The targets for drawing graphs. Each side draws a graph once, for all three of its figures."""

import json
import math
import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from comparison import Target, at_least, at_most
from graph_targets import at_hand, edge_list
from programs import BUILD, ROOT, RUNNER, output_of, run_words

FIGURES = {
    "seconds": ("run time", "s", at_most(0.25)),
    "stress": ("stress", "", at_most(1.1)),
    "kept": ("neighbors kept", "", at_least(0.9)),
}

Edges = Iterator[tuple[int, int]]


def lattice(*sides: int, wraps: int = 0) -> Edges:
    """Its first `wraps` sides close into rings."""
    for vertex in range(math.prod(sides)):
        for axis, side in enumerate(sides):
            stride = math.prod(sides[:axis])
            if vertex // stride % side > 0:
                yield vertex, vertex - stride
            elif axis < wraps:
                yield vertex, vertex + (side - 1) * stride


def barabasi(count: int) -> Edges:
    """Each newcomer joins two vertices, picked in proportion to their degrees."""
    chance = random.Random(0)
    ends = [0]
    for vertex in range(1, count):
        for other in chance.choices(ends, k=2):
            ends += vertex, other
            yield vertex, other


# Graphs that do not lie flat, or that twist easily.
AWKWARD = {
    "cube": lattice(12, 12, 12),
    "torus": lattice(50, 50, wraps=2),
    "tube": lattice(30, 80, wraps=1),
    "strip": lattice(15, 200),
    "barabasi": barabasi(3000),
}


@cache
def file_of(graph: str) -> Path:
    if graph not in AWKWARD:
        return edge_list(graph)
    path = BUILD / f"bench/{graph}.edges"
    path.write_text("".join(f"{one} {other}\n" for one, other in AWKWARD[graph]))
    return path


@cache
def judged(graph: str, *table: str) -> Any:
    return json.loads(output_of(ROOT / "bench/yardsticks/drawings.py", file_of(graph), *table))


@cache
def drawn(graph: str) -> Any:
    with TemporaryDirectory(dir=BUILD) as folder:
        words = run_words("layout", graph=file_of(graph), undirected=True, threads=2, out=folder)
        seconds = json.loads(output_of(RUNNER, *words))["seconds"]["run"]
        return {"seconds": seconds, **judged(graph, f"{folder}/vertices.csv")}


def against_sfdp(graph: str, figure: str) -> Target:
    meaning, unit, bound = FIGURES[figure]
    return Target(
        name=f"{'layout' if figure == 'seconds' else figure}-{graph}",
        summary=f"{meaning} of layout on {graph}",
        unit=unit,
        ours=lambda: float(drawn(graph)[figure]),
        yardstick_name="sfdp",
        yardstick=lambda: float(judged(graph)[figure]),
        bound=bound,
        repeats=1,
        needs=("edge_list",),
        on_request=graph == "luxembourg",  # sfdp takes minutes.
    )


LAYOUT_TARGETS = [
    against_sfdp(graph, figure)
    for graph in [*at_hand("mesh add32 grqc facebook pgp luxembourg"), *AWKWARD]
    for figure in FIGURES
]

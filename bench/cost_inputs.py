"""Random input files in each text format, for bench/costs."""

import gzip
import random
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path

from programs import BUILD

SIDE = 1000  # Of a grid, at the usual size.
VERTICES = 50_000  # With four edges each.

Writing = Callable[[float], Iterator[str]]


def vertex_count(scale: float) -> int:
    return round(VERTICES * scale)


def edges(scale: float) -> Iterator[tuple[int, int]]:
    """From 1, with no loop or repeat."""
    count = vertex_count(scale)
    for source in range(count):
        for gap in random.sample(range(1, count // 2), 4):
            yield source + 1, (source + gap) % count + 1


def neighbors(scale: float) -> list[list[int]]:
    lists: list[list[int]] = [[] for _ in range(vertex_count(scale))]
    for source, target in edges(scale):
        lists[source - 1].append(target)
        lists[target - 1].append(source)
    return lists


def edge_list(scale: float) -> Iterator[str]:
    return (f"{source} {target}" for source, target in edges(scale))


def named_csv(scale: float) -> Iterator[str]:
    yield "source,target,weight"
    yield from (f'"town {a}","town {b}",{random.random():.3f}' for a, b in edges(scale))


def matrix_market(scale: float) -> Iterator[str]:
    count = vertex_count(scale)
    yield f"%%MatrixMarket matrix coordinate pattern general\n{count} {count} {4 * count}"
    yield from edge_list(scale)


def metis(scale: float) -> Iterator[str]:
    yield f"{vertex_count(scale)} {4 * vertex_count(scale)}"
    yield from (" ".join(map(str, row)) for row in neighbors(scale))


def graphml(scale: float) -> Iterator[str]:
    yield '<graphml><graph edgedefault="undirected">'
    yield from (f'<node id="n{vertex + 1}"/>' for vertex in range(vertex_count(scale)))
    yield from (f'<edge source="n{source}" target="n{target}"/>' for source, target in edges(scale))
    yield "</graph></graphml>"


def giraph(scale: float) -> Iterator[str]:
    for vertex, row in enumerate(neighbors(scale), 1):
        yield str([vertex, 0, [[target, 1] for target in row]])


def side(scale: float) -> int:
    return round(SIDE * float(scale**0.5))


def rows(scale: float, values: list[str]) -> Iterator[list[str]]:
    return (random.choices(values, k=side(scale)) for _ in range(side(scale)))


def grid(scale: float, separator: str = ",") -> Iterator[str]:
    return map(separator.join, rows(scale, [f"{n / 7:.2f}" for n in range(10_000)]))


def esri(scale: float) -> Iterator[str]:
    yield f"ncols {side(scale)}\nnrows {side(scale)}\nxllcorner 0\nyllcorner 0\ncellsize 1"
    yield from grid(scale, " ")


def rle(scale: float) -> Iterator[str]:
    yield f"x = {side(scale)}, y = {side(scale)}"
    for row in rows(scale, ["b", "o"]):
        yield "".join(f"{len(list(run))}{state}" for state, run in groupby(row)) + "$"
    yield "!"


def plain_cells(scale: float) -> Iterator[str]:
    return map("".join, rows(scale, [".", "O"]))


def life_106(scale: float) -> Iterator[str]:
    yield "#Life 1.06"
    for y, row in enumerate(rows(scale, ["", "alive"])):
        yield from (f"{x} {y}" for x, alive in enumerate(row) if alive)


GRAPH_FORMS: dict[str, Writing] = {
    "edges": edge_list,
    "gz": edge_list,
    "csv": named_csv,
    "mtx": matrix_market,
    "metis": metis,
    "graphml": graphml,
    "jsonl": giraph,
}
RASTER_FORMS: dict[str, Writing] = {"grid": grid, "asc": esri}
LIFE_FORMS: dict[str, Writing] = {"rle": rle, "cells": plain_cells, "lif": life_106}


def written(form: str, scale: float) -> Path:
    path = BUILD / f"bench/inputs/{scale}.{form}"
    if not path.exists():
        random.seed(0)
        text = "\n".join((GRAPH_FORMS | RASTER_FORMS | LIFE_FORMS)[form](scale)) + "\n"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(gzip.compress(text.encode(), 6) if form == "gz" else text.encode())
    return path

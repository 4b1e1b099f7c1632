"""The targets for drawing graphs. Each side draws a graph once, for all three of its figures."""

import json
from functools import cache
from tempfile import TemporaryDirectory
from typing import Any

from comparison import Target, at_least, at_most, under
from graph_targets import at_hand, edge_list, report
from programs import BUILD, ROOT, output_of

FIGURES = {
    "seconds": ("run time", "s", at_most(0.25)),
    "stress": ("stress", "", at_most(1.1)),
    "kept": ("neighbors kept", "", at_least(0.9)),
}


@cache
def judged(graph: str, *table: str) -> Any:
    return json.loads(output_of(ROOT / "bench/yardsticks/drawings.py", edge_list(graph), *table))


@cache
def drawn(graph: str) -> Any:
    with TemporaryDirectory(dir=BUILD) as folder:
        seconds = report("layout", graph, out=folder)["seconds"]["run"]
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
    *(
        against_sfdp(graph, figure)
        for graph in at_hand("mesh add32 grqc facebook pgp luxembourg")
        for figure in FIGURES
    ),
    Target(
        name="layout-road",
        summary="run time of layout on 1.5M edges, against GiLA's published time on 20 machines",
        unit="s",
        ours=lambda: float(report("layout", "road-1.5m")["seconds"]["run"]),
        yardstick_name="GiLA",
        yardstick=lambda: 260,
        bound=under(1),
        repeats=1,
        needs=("edge_list",),
        on_request=True,
    ),
]

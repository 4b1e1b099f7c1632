"""The targets for graphs, on two threads. Each side reads the same list of edges."""

import json
import subprocess
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from comparison import Target, at_most
from programs import BUILD, ROOT, RUNNER, output_of, run_words, seconds_of

# By name: a generator, or a file of the shared test data.
DATA = ROOT.parent / "shared/data"
GRAPHS: dict[str, str | Path] = {
    "rmat": "rmat:65536:1000000",
    "random": "random:100000:1000000",
    "grid": "grid:710x710",
    "road": "road:770000",
    "rmat-20m": "rmat:1048576:20000000",
    "random-20m": "random:1000000:20000000",
    "road-20m": "road:15400000",
    "mesh": "grid:100x100",
    "road-1.5m": "road:1150000",
    "add32": DATA / "graphs/add32.graph",
    "facebook": DATA / "graphs/facebook_combined.txt",
    "pgp": DATA / "graphs/PGPgiantcompo.graph",
    "luxembourg": DATA / "graphs/luxembourg.mtx",
    "enron": DATA / "graphs/email-Enron.txt.gz",
    "gnutella": DATA / "graphs/p2p-Gnutella31.txt",
    "grqc": DATA / "graphs/CA-GrQc.txt",
    "coli": DATA / "motifs/coliInterNoAutoRegVec.txt",
    "yeast": DATA / "motifs/yeastinter_st.txt",
}


@cache
def edge_list(graph: str) -> Path:
    path = BUILD / f"bench/{graph}.edges"
    with open(path, "wb") as file:
        subprocess.run([BUILD / "bench/edge_list", GRAPHS[graph]], stdout=file, check=True)
    return path


def report(model: str, graph: str, **flags: object) -> Any:
    words = run_words(model, graph=edge_list(graph), undirected=True, threads=2, **flags)
    return json.loads(output_of(RUNNER, *words))


def peer_seconds(graph: str, task: str) -> Callable[[], float]:
    return lambda: seconds_of(ROOT / "bench/yardsticks/graph_peers.py", edge_list(graph), task)


def timed(task: str, graph: str, peer: str, share: float) -> Target:
    model, _, size = task.partition("-")
    flags = {"motif-size": size} if size else {}
    ours, part = ("pagerank", "setup") if task == "read" else (model, "run")
    is_large = graph.endswith("20m")
    return Target(
        name=f"{task}-{graph}",
        summary=f"{part} time of {ours} on {Path(GRAPHS[graph]).name}",
        unit="s",
        ours=lambda: float(report(ours, graph, **flags)["seconds"][part]),
        yardstick_name=peer,
        yardstick=peer_seconds(graph, task),
        bound=at_most(share),
        repeats=1 if is_large else 3,
        needs=("edge_list",),
        on_request=is_large,
    )


def at_hand(graphs: str) -> list[str]:
    return [name for name in graphs.split() if DATA.exists() or isinstance(GRAPHS[name], str)]


def on_graphs(task: str, peer: str, share: float, graphs: str) -> list[Target]:
    return [timed(task, graph, peer, share) for graph in at_hand(graphs)]


GENERATED = "rmat random grid road rmat-20m random-20m road-20m"
REAL = "luxembourg enron gnutella"

GRAPH_TARGETS = [
    *on_graphs("pagerank", "SciPy", 0.5, GENERATED),
    *on_graphs("components", "igraph", 0.5, f"{REAL} {GENERATED}"),
    *on_graphs("read", "igraph", 1, f"{REAL} {GENERATED}"),
    *on_graphs("motif-4", "igraph", 0.25, "gnutella grqc grid road"),
    *on_graphs("motif-5", "igraph", 0.25, "coli yeast grid"),
    Target(
        name="motif-memory",
        summary="peak bytes of motif under a cap of 64M, with over 100M subgraphs",
        unit="B",
        ours=lambda: float(report("motif", "random", **{"max-memory": "64M"})["peak_rss_bytes"]),
        yardstick_name="cap + 64 MiB",
        yardstick=lambda: 128 << 20,
        bound=at_most(1),
        repeats=1,
        needs=("edge_list",),
    ),
]

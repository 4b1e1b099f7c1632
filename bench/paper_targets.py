"""The experiments of the three papers, against the figures that they print."""

from math import isqrt

from admit_targets import flood_peak_bytes
from comparison import Target, under
from graph_targets import at_hand, edge_list
from programs import square, throng

# Poggi's table 3: by actors, the seconds for 100 and for 1,000 cycles.
ASIDE = {
    256: (0.177, 0.260),
    1024: (0.233, 0.419),
    4096: (0.606, 2.00),
    16384: (3.42, 20.1),
    65536: (14.2, 90.1),
    262144: (57.7, 372),
    1048576: (222, 1375),
}
# Mert's section 4.4: the model, side, agents and steps, and the least seconds that `doAll` took.
MASS = {
    "walk-small": ("random-walk", 100, 361, 100, 1.5),
    "walk-large": ("random-walk", 200, 1521, 1000, 70),
    "sugar-small": ("sugarscape", 100, 30, 100, 3),
    "sugar-large": ("sugarscape", 200, 480, 1000, 150),
}
# Cela's tables 7.8 to 7.10: by our graph, the least seconds on 10, 15 or 20 machines.
GIRAPH = {"add32": 46, "road-1.5m": 260}


def aside(actors: int, steps: int, seconds: float) -> Target:
    size = square(isqrt(actors))
    return Target(
        name=f"aside-{actors}-{steps}",
        summary=f"time of life-classic at {size} for {steps} steps, on one thread",
        unit="s",
        ours=lambda: throng("life-classic", size=size, steps=steps, threads=1).seconds,
        yardstick_name="ASiDE",
        yardstick=lambda: seconds,
        bound=under(1),
        repeats=3 if actors * steps < 10**8 else 1,
    )


def mass(name: str, model: str, side: int, agents: int, steps: int, seconds: float) -> Target:
    return Target(
        name=f"mass-{name}",
        summary=f"time of {model} at {square(side)} for {steps} steps, on one thread",
        unit="s",
        ours=lambda: throng(model, size=square(side), agents=agents, steps=steps, threads=1).seconds,
        yardstick_name="MASS",
        yardstick=lambda: seconds,
        bound=under(1),
    )


def giraph(graph: str) -> Target:
    return Target(
        name=f"giraph-{graph}",
        summary=f"time of layout on {graph}, on two threads",
        unit="s",
        ours=lambda: throng("layout", graph=edge_list(graph), undirected=True, threads=2).seconds,
        yardstick_name="Giraph",
        yardstick=lambda: GIRAPH[graph],
        bound=under(1),
        repeats=1,
        needs=("edge_list",),
    )


PAPER_TARGETS = [
    *(aside(actors, 100, times[0]) for actors, times in ASIDE.items()),
    *(aside(actors, 1000, times[1]) for actors, times in ASIDE.items()),
    *(mass(name, *experiment) for name, experiment in MASS.items()),
    Target(
        name="mass-memory",
        summary="peak memory of a flood of 1,000 steps with 100 agents active",
        unit="B",
        ours=lambda: flood_peak_bytes(1000),
        yardstick_name="MASS",
        yardstick=lambda: 850e6,
        bound=under(1),
        repeats=1,
    ),
    *map(giraph, at_hand(" ".join(GIRAPH))),
]

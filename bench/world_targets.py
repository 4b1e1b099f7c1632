"""The targets for Places and Agents."""

from dataclasses import dataclass

from comparison import Bound, Target, at_least, at_most
from programs import (
    BUILD,
    Report,
    library_seconds,
    loops_seconds,
    report_of,
    seconds_of,
    square,
    throng,
)


@dataclass(frozen=True)
class Workload:
    """A bundled model on a square. Its parameters are in the order in which `loops` takes them."""

    model: str
    side: int
    steps: int
    parameters: dict[str, float]

    def run(self, **flags: object) -> Report:
        size = square(self.side)
        return throng(self.model, size=size, steps=self.steps, **self.parameters, **flags)

    def library_seconds(self) -> float:
        size = square(self.side)
        return library_seconds(self.model, self.steps, runs=5, size=size, **self.parameters)

    def loops_seconds(self, runs: int) -> float:
        name = self.model.removesuffix("-places")
        return loops_seconds(name, self.side, *self.parameters.values(), self.steps, runs=runs)


def schelling(side: int, agents: int, radius: int, threshold: int) -> Workload:
    parameters = {"agents": agents, "radius": radius, "threshold": threshold}
    return Workload("schelling", side, 20, dict(parameters))


def wolf_sheep(side: int, *values: float) -> Workload:
    names = ("sheep", "wolves", "regrowth", "sheep-birth", "wolf-birth")
    return Workload("wolf-sheep", side, 100, dict(zip(names, values, strict=True)))


def flocking(side: int, agents: int, sight: int, steps: int = 100) -> Workload:
    return Workload("flocking", side, steps, {"agents": agents, "sight": sight})


def walk(side: int, agents: int, steps: int) -> Workload:
    return Workload("random-walk", side, steps, {"agents": agents})


def brief(name: str, work: Workload, limit: float) -> list[Target]:
    """A run of milliseconds, for which it matters whether the process is fresh."""
    summary = f"time of {work.model} at {square(work.side)} on one thread"
    sides = [
        (name, f"{summary}, in a fresh process", lambda: work.run(threads=1).seconds),
        (f"{name}-lib", f"{summary}, through the library", work.library_seconds),
    ]
    return [
        Target(
            name=title,
            summary=text,
            unit="s",
            ours=ours,
            yardstick_name="loops",
            yardstick=lambda: work.loops_seconds(runs=5),
            bound=at_most(limit),
            repeats=21,
            needs=("loops", "repeat"),
        )
        for title, text, ours in sides
    ]


def lengthy(name: str, work: Workload, limit: float, **layout: object) -> Target:
    flags = {"threads": 1} | layout
    return Target(
        name=name,
        summary=f"time of {work.model} at {square(work.side)}, threads: {flags['threads']}",
        unit="s",
        ours=lambda: work.run(**flags).seconds,
        yardstick_name="loops",
        yardstick=lambda: work.loops_seconds(runs=1),
        bound=at_most(limit),
        needs=("loops",),
    )


def against_two_threads(name: str, work: Workload, bound: Bound, spaces: int, **flags: object) -> Target:
    return Target(
        name=name,
        summary=f"time of {work.model} with a million agents; spaces of one thread: {spaces}",
        unit="s",
        ours=lambda: work.run(spaces=spaces, threads=1, **flags).seconds,
        yardstick_name="two threads",
        yardstick=lambda: work.run(threads=2, **flags).seconds,
        bound=bound,
        repeats=7,
    )


WALK = walk(1024, 1_000_000, 100)
LARGE_WALK = walk(4096, 10_000_000, 10)
LARGE_FLOCK = flocking(7070, 1_000_000, 5, steps=5)

WORLD_TARGETS = [
    *brief("schelling", schelling(100, 8000, 2, 8), 1.5),
    *brief("schelling-small", schelling(40, 1000, 1, 3), 1.5),
    *brief("wolf-sheep", wolf_sheep(100, 1000, 500, 10, 0.4, 0.2), 1.5),
    *brief("wolf-sheep-small", wolf_sheep(25, 60, 40, 20, 0.2, 0.1), 1.5),
    *brief("flocking", flocking(150, 400, 15), 0.65),
    *brief("flocking-small", flocking(100, 200, 5), 0.85),
    *brief("life-places", Workload("life-places", 1024, 100, {}), 2),
    lengthy("walk", WALK, 1.5),
    lengthy("walk-large", LARGE_WALK, 0.5),
    lengthy("flocking-parallel", LARGE_FLOCK, 0.15, threads=2, activation="parallel"),
    Target(
        name="agent-memory",
        summary="peak bytes per agent of random-walk with ten million, which have no fields",
        unit="B",
        ours=lambda: LARGE_WALK.run(threads=1).peak_rss_bytes,
        yardstick_name="a byte each",
        yardstick=lambda: LARGE_WALK.parameters["agents"],
        bound=at_most(32),
        repeats=1,
    ),
    against_two_threads("walk-threads", WALK, at_least(1.7), spaces=1),
    against_two_threads("walk-spaces", WALK, at_most(1.25), spaces=2),
    against_two_threads("flocking-threads", LARGE_FLOCK, at_least(1.7), 1, activation="parallel"),
    against_two_threads("flocking-spaces", LARGE_FLOCK, at_most(1.25), 2, activation="parallel"),
    Target(
        name="trail",
        summary="time of a model that is not bundled: 200,000 ants and their scent, on one thread",
        unit="s",
        ours=lambda: report_of(BUILD / "bench/trail", "--steps=100", "--threads=1", "--json").seconds,
        yardstick_name="its loop",
        yardstick=lambda: seconds_of(BUILD / "bench/trail_loop", 1024, 200_000, 100),
        bound=at_most(1.5),
        needs=("trail", "trail_loop"),
    ),
]

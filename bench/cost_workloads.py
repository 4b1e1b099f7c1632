"""What bench/costs measures. A scale of 1 is the usual size, which takes about a tenth of a second."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from math import prod
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cost_inputs
from programs import BUILD, RUNNER, Report, library_seconds, output_of, run_words, square

Flags = dict[str, Any]
Sizing = Callable[[float], Flags]
Measure = Callable[[Flags, Any], float]


@dataclass(frozen=True, eq=False)
class Workload:
    name: str
    unit: str
    model: str
    parameters: Sizing  # With the steps.
    work: Measure  # From the parameters and the run's report.
    program: Path = RUNNER
    run_flags: Flags = field(default_factory=dict)  # Those that are not the model's.

    def report(self, scale: float, flags: Flags) -> Any:
        words = run_words(self.model, **self.parameters(scale), **flags)
        return json.loads(output_of(self.program, *words))

    def cost(self, scale: float, layout: Flags) -> float:
        report = self.report(scale, layout | self.run_flags)
        return Report.of(report).seconds / self.work(self.parameters(scale), report)

    def library_cost(self, scale: float) -> float:
        report = self.report(scale, {})
        parameters = self.parameters(scale)
        own = {name: value for name, value in parameters.items() if name != "steps"}
        seconds = library_seconds(self.model, report["steps"], runs=1 if scale > 1 else 3, **own)
        return seconds / self.work(parameters, report)


class Writer(Workload):
    """Costs the time that writing adds to the whole process."""

    def timed(self, scale: float, layout: Flags, writes: bool) -> tuple[float, Any]:
        with TemporaryDirectory() as folder:
            flags = {name: value or folder for name, value in self.run_flags.items() if writes}
            start = time.perf_counter()
            report = self.report(scale, layout | flags)
            return time.perf_counter() - start, report

    def cost(self, scale: float, layout: Flags) -> float:
        # The least of several, as a difference magnifies noise.
        without = min(self.timed(scale, layout, writes=False)[0] for _ in range(3))
        runs = [self.timed(scale, layout, writes=True) for _ in range(3)]
        added = min(seconds for seconds, _ in runs) - without
        return max(added, 0) / self.work(self.parameters(scale), runs[0][1])


def messages(_: Flags, report: Any) -> float:
    return float(report["messages"])


def result(name: str) -> Measure:
    return lambda _, report: float(report["results"][name])


def cells(flags: Flags, _: Any) -> float:
    return prod(map(int, flags["size"].split("x")))


def count(name: str) -> Measure:
    return lambda flags, _: float(flags[name])


def each_step(measure: Measure) -> Measure:
    return lambda flags, report: measure(flags, report) * int(report["steps"])


def edges(flags: Flags, _: Any) -> float:
    return float(flags["graph"].split(":")[-1])


def file_bytes(name: str) -> Measure:
    return lambda flags, _: Path(flags[name]).stat().st_size


def sized(side: int = 0, counts: Flags = {}, **fixed: object) -> Sizing:
    """Scales the area of a square and some counts alike, so that densities stay as they are."""
    return lambda scale: (
        ({"size": square(round(side * scale**0.5))} if side else {})
        | {name: max(round(usual * scale), 1) for name, usual in counts.items()}
        | fixed
    )


def feature(name: str, unit: str = "message", work: Measure = messages, actors: int = 100_000) -> Workload:
    parameters = sized(counts={"actors": actors}, steps=20)
    return Workload(name, unit, name, parameters, work, BUILD / "bench/features_runner")


def model(name: str, unit: str, work: Measure, parameters: Sizing) -> Workload:
    return Workload(name, unit, name, parameters, work)


def agents(name: str, side: int, usual: int, **fixed: object) -> Workload:
    title = f"{name}-parallel" if "activation" in fixed else name
    parameters = sized(side, {"agents": usual}, **fixed)
    return Workload(title, "agent and step", name, parameters, each_step(count("agents")))


def graph(name: str, usual: int = 500_000, unit: str = "edge", work: Measure = edges) -> Workload:
    def parameters(scale: float) -> Flags:
        return {"graph": f"random:{round(usual * scale / 5)}:{round(usual * scale)}"}

    return model(name, unit, work, parameters)


def reader(form: str, model: str, flag: str, more: Sizing = sized()) -> Workload:
    @cache
    def parameters(scale: float) -> Flags:
        return {flag: cost_inputs.written(form, scale), "steps": 0} | more(scale)

    return Workload(f"read-{form}", "byte", model, parameters, file_bytes(flag))


ACTOR_STEPS = each_step(count("actors"))
CELL_STEPS = each_step(cells)
RING = {"actors": 100_000, "tokens": 100_000}
HERDS = {"sheep": 25_000, "wolves": 12_500}
WALKERS = sized(512, {"agents": 250_000}, steps=4)
OUT = {"out": None}

WORKLOADS = [
    model("ring", "message", messages, sized(counts=RING, steps=100)),
    Workload("ring-real-clock", "message", "ring", sized(counts=RING, steps=100), messages, run_flags={"clock": "real"}),
    Workload("ring-shuffled", "message", "ring", sized(counts=RING, steps=20), messages, run_flags={"scheduler": "shuffled"}),
    model("phold", "message", messages, sized(counts={"actors": 100_000}, steps=50)),
    model("auction", "message", messages, sized(counts={"bidders": 2000})),
    Workload("sensors", "message", "sensors", sized(counts={"sensors": 1000}, readings=10), messages, run_flags={"clock": "real"}),
    *map(feature, "patterns regexes mixed-types strings vectors requests promises".split()),
    *map(feature, "become waiting idle-timers groups broadcasts".split()),
    feature("storm", "birth and death", ACTOR_STEPS),
    feature("watching", "child"),
    feature("timers", "timeout", result("work")),
    feature("names", "look-up", result("work")),
    feature("migration", "move", ACTOR_STEPS, actors=1000),
    model("life", "cell and step", CELL_STEPS, sized(1024, steps=20)),
    model("life-classic", "cell and step", CELL_STEPS, sized(512, steps=20)),
    model("life-places", "cell and step", CELL_STEPS, sized(1024, steps=100)),
    model("heat", "cell and step", CELL_STEPS, sized(1024, steps=50)),
    model("von-neumann", "cell", cells, lambda scale: sized(200)(scale) | {"steps": round(400 * scale**0.5)}),
    agents("random-walk", 512, 250_000, steps=40),
    agents("sugarscape", 500, 40_000, steps=10),
    agents("schelling", 400, 128_000, steps=20),
    agents("schelling", 400, 128_000, steps=20, activation="parallel"),
    agents("flocking", 1000, 18_000, steps=20),
    agents("flocking", 1000, 18_000, steps=20, activation="parallel"),
    model("wolf-sheep", "cell and step", CELL_STEPS, sized(500, HERDS, steps=30)),
    *map(graph, "bfs sssp components pagerank communities clustering epidemic".split()),
    graph("motif", 50_000, "subgraph", result("subgraphs")),
    graph("layout", 20_000),
    *(reader(form, "bfs", "graph") for form in cost_inputs.GRAPH_FORMS),
    *(reader(form, "raster-stats", "input") for form in cost_inputs.RASTER_FORMS),
    *(reader(form, "life-places", "pattern", sized(cost_inputs.SIDE)) for form in cost_inputs.LIFE_FORMS),
    Writer("write-board", "cell", "life-places", sized(2048, steps=0), cells, run_flags=OUT),
    Writer("write-values", "edge", "bfs", graph("bfs").parameters, edges, run_flags=OUT),
    Writer("write-series", "row", "life-places", sized(counts={"steps": 2000}, size="16x16"), count("steps"), run_flags=OUT),
    Writer("write-snapshots", "agent and step", "random-walk", WALKERS, each_step(count("agents")), run_flags=OUT | {"snapshot-every": 1}),
    Writer("write-frames", "cell and step", "life-places", sized(1024, steps=4), CELL_STEPS, run_flags=OUT | {"frame-every": 1}),
    Writer("write-checkpoint", "agent", "random-walk", WALKERS, count("agents"), run_flags={"checkpoint": None}),
]

"""The planner's targets: what it predicts from small samples, against the run itself."""

import json
from collections import defaultdict
from collections.abc import Callable

from comparison import Target, within
from programs import RUNNER, Report, flag_words, output_of, throng

LEAST_FACTOR = 10
RUNS: dict[str, tuple[str, dict[str, object]]] = {
    "life": ("life", {"size": "8192x8192", "steps": 30}),
    "walk": ("random-walk", {"size": "4096x4096", "agents": 20_000_000, "steps": 30}),
    "road": ("pagerank", {"graph": "road:12000000"}),
    "rmat": ("pagerank", {"graph": "rmat:2000000:20000000"}),
}


def predict(model: str, **flags: object) -> Report:
    plan = json.loads(output_of(RUNNER, "plan", model, *flag_words(**flags)))
    largest = max(sample["share"] for sample in plan["samples"])
    if largest * LEAST_FACTOR > 1 + 1e-9:
        raise RuntimeError(f"a sample of {model} was {largest:.0%} of the run")
    return Report(plan["predicted"]["seconds"], 0, plan["predicted"]["peak_rss_bytes"])


def shared(measure: Callable[[], Report]) -> Callable[[str], float]:
    """The nth figure of each kind comes from the nth report, so time and memory share their runs."""
    reports: list[Report] = []
    taken: dict[str, int] = defaultdict(int)

    def next_figure(kind: str) -> float:
        if taken[kind] == len(reports):
            reports.append(measure())
        taken[kind] += 1
        return float(getattr(reports[taken[kind] - 1], kind))

    return next_figure


def targets_for(name: str, model: str, flags: dict[str, object]) -> list[Target]:
    predicted = shared(lambda: predict(model, **flags))
    measured = shared(lambda: throng(model, **flags))

    def target(what: str, kind: str, unit: str, error: float) -> Target:
        return Target(
            name=f"plan-{name}-{what}",
            summary=f"the {what} of {model}, from samples of a tenth or less",
            unit=unit,
            ours=lambda: predicted(kind),
            yardstick_name="the run",
            yardstick=lambda: measured(kind),
            bound=within(error),
            repeats=3,
        )

    return [target("memory", "peak_rss_bytes", "B", 0.15), target("time", "seconds", "s", 0.3)]


PLAN_TARGETS = [target for name, run in RUNS.items() for target in targets_for(name, *run)]

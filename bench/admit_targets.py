"""The targets for the parking policy `admit`: the MASS paper's experiment."""

import json
from functools import cache

from comparison import Target, at_most
from parking_targets import MIB, within_cap
from programs import RUNNER, output_of, run_words

MAX_LIVE = 100
MAX_MEMORY = 16 * MIB


@cache
def flood_peak_bytes(steps: int) -> int:
    caps = {"max-live": MAX_LIVE, "max-memory": MAX_MEMORY}
    words = run_words("von-neumann", flood=True, size="400x400", parking="admit", steps=steps, **caps)
    report = json.loads(output_of(RUNNER, *words))
    most_active = max(report["results"]["most_active"], report["per_space"][0]["most_live"])
    if most_active > MAX_LIVE:
        raise RuntimeError(f"{most_active} agents were active under a cap of {MAX_LIVE}")
    return int(report["peak_rss_bytes"])


ADMIT_TARGETS = [
    within_cap(
        "admit-memory",
        "a flood of 10,000 steps with 100 agents active",
        lambda: flood_peak_bytes(10_000),
        lambda: MAX_MEMORY,
    ),
    Target(
        name="admit-flat",
        summary="the same, against a run with a tenth of the queue",
        unit="B",
        ours=lambda: flood_peak_bytes(10_000),
        yardstick_name="1,000 steps",
        yardstick=lambda: flood_peak_bytes(1_000),
        bound=at_most(1.1),
        repeats=1,
    ),
]

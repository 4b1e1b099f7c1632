"""The targets for sweeps."""

import json
from tempfile import TemporaryDirectory
from typing import Any

from comparison import Target, at_most
from programs import BUILD, RUNNER, flag_words, output_of, process_seconds

SMALL_SCHELLING: dict[str, object] = {"size": "40x40", "agents": 1000, "radius": 1, "threshold": 3}


def sweep_words(model: str, folder: str, **flags: object) -> list[str]:
    return ["sweep", model, *flag_words(out=f"{folder}/out", **flags)]


def sweep_seconds(runs: int) -> float:
    """The whole command, less the start of a process."""
    with TemporaryDirectory(dir=BUILD) as folder:
        words = sweep_words("schelling", folder, replicates=runs, jobs=2, **SMALL_SCHELLING)
        return process_seconds(RUNNER, *words) - process_seconds(RUNNER, "--version")


def summary_of(model: str, folder: str, **flags: object) -> Any:
    return json.loads(output_of(RUNNER, *sweep_words(model, folder, **flags)))


def own_seconds(runs: int) -> float:
    """Set-up and run, one after another on one thread of a warm process."""
    with TemporaryDirectory(dir=BUILD) as folder:
        flags: dict[str, object] = {"replicates": runs, "jobs": 1, "threads": 1, **SMALL_SCHELLING}
        return float(summary_of("schelling", folder, **flags)["seconds"]["runs"])


def many_runs(name: str, runs: int) -> Target:
    return Target(
        name=name,
        summary=f"{runs:,} runs of small schelling on 2 jobs",
        unit="s",
        ours=lambda: sweep_seconds(runs),
        yardstick_name="their own times",
        yardstick=lambda: own_seconds(runs),
        bound=at_most(0.75),
    )


SWEEP_TARGETS = [many_runs("sweep", 2_000), many_runs("sweep-large", 20_000)]

"""Builds and runs the programs that are measured."""

import json
import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / (os.environ.get("THRONG_BUILD_DIR") or "build")
RUNNER = BUILD / "throng"


@dataclass(frozen=True)
class Report:
    """What a run says of itself. `seconds` is set-up plus run."""

    seconds: float
    messages: int
    peak_rss_bytes: int

    @staticmethod
    def of(fields: dict[str, Any]) -> "Report":
        return Report(
            seconds=fields["seconds"]["setup"] + fields["seconds"]["run"],
            messages=fields["messages"],
            peak_rss_bytes=fields.get("peak_rss_bytes", 0),
        )

    @property
    def message_rate(self) -> float:
        return self.messages / self.seconds


def build(yardsticks: set[str]) -> None:
    install = "source scripts/lib/common.sh && require_packages bench"
    subprocess.run(["bash", "-c", install], cwd=ROOT, check=True)
    subprocess.run([str(ROOT / "scripts/build"), "throng_runner", *sorted(yardsticks)], check=True)


def output_of(program: Path | str, *arguments: object) -> bytes:
    return subprocess.check_output([str(word) for word in (program, *arguments)])


def report_of(program: Path, *arguments: object) -> Report:
    return Report.of(json.loads(output_of(program, *arguments)))


def process_seconds(program: Path | str, *arguments: object) -> float:
    """The time of the whole process, from its start to its exit."""
    start = time.perf_counter()
    output_of(program, *arguments)
    return time.perf_counter() - start


def flag_words(**flags: object) -> list[str]:
    spelt = {name: str(value).lower() for name, value in flags.items() if isinstance(value, bool)}
    return [*(f"--{name}={value}" for name, value in (flags | spelt).items()), "--json"]


def run_words(model: str, **flags: object) -> list[str]:
    return ["run", model, *flag_words(**flags)]


def throng(model: str, **flags: object) -> Report:
    return report_of(RUNNER, *run_words(model, **flags))


@contextmanager
def credentials() -> Iterator[str]:
    with TemporaryDirectory() as folder:
        output_of(RUNNER, "credentials", folder)
        yield folder


def square(side: int) -> str:
    return f"{side}x{side}"


def seconds_of(program: Path, *arguments: object) -> float:
    return float(json.loads(output_of(program, *arguments))["seconds"])


def loops_seconds(model: str, *arguments: object, runs: int = 5) -> float:
    """The median of several runs in one process, so the yardstick is timed warm."""
    return seconds_of(BUILD / "bench/loops", runs, model, *arguments)


def library_seconds(model: str, steps: int, runs: int, **parameters: object) -> float:
    """The same for a bundled model."""
    words = (f"{name}={value}" for name, value in parameters.items())
    return seconds_of(BUILD / "bench/repeat", runs, model, steps, *words)


def ring_caf(actors: int, tokens: int, steps: int, scatter: bool) -> Report:
    seed = [0] if scatter else []
    return report_of(BUILD / "bench/ring_caf", actors, tokens, steps, *seed)


def remote_caf(messages: int) -> Report:
    with credentials() as keys:
        return report_of(BUILD / "bench/remote_caf", keys, messages)


def compile_seconds(source: str) -> float:
    options = ["-std=c++20", "-O3", "-c", "-I", BUILD / "include", "-o", os.devnull]
    return process_seconds("g++", *options, ROOT / "bench" / source)

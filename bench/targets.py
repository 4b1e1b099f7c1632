"""The targets. Each is a ratio to a yardstick that is measured in the same run."""

from comparison import Target, at_least, at_most, under
from programs import RUNNER, compile_seconds, loops_seconds, process_seconds, ring_caf, throng

STEPS = 100


def square(side: int) -> str:
    return f"{side}x{side}"


def life_against_loops(model: str, limit: float) -> Target:
    side = 1024
    return Target(
        name=model,
        summary=f"time of {model} at {square(side)} on one thread",
        unit="s",
        ours=lambda: throng(model, size=square(side), steps=STEPS, threads=1).seconds,
        yardstick_name="loops life",
        yardstick=lambda: loops_seconds("life", side, STEPS),
        bound=at_most(limit),
        needs=("loops",),
    )


def life_message_rate(threads: int) -> float:
    return throng("life", size=square(4096), steps=STEPS, threads=threads).message_rate


def life_memory(name: str, side: int, on_request: bool = False) -> Target:
    # The first steps have the most live cells, and so the most mail.
    return Target(
        name=name,
        summary=f"peak bytes per actor of life at {square(side)}",
        unit="B",
        ours=lambda: throng("life", size=square(side), steps=10).peak_rss_bytes,
        yardstick_name="a byte a cell",
        yardstick=lambda: side * side,
        bound=at_most(16),
        repeats=1,
        on_request=on_request,
    )


def ring_against_caf(name: str, scatter: bool, limit: float) -> Target:
    # Both sides take the same steps, or set-up would weigh more on one of them.
    count = 1_000_000
    return Target(
        name=name,
        summary=f"message rate of a ring in {'random ' if scatter else ''}order, on one thread",
        unit="msg/s",
        ours=lambda: throng(
            "ring", actors=count, tokens=count, steps=STEPS, scatter=scatter, threads=1
        ).message_rate,
        yardstick_name="CAF actors",
        yardstick=lambda: ring_caf(count, count, STEPS, scatter).message_rate,
        bound=at_least(limit),
        repeats=3,
        needs=("ring_caf",),
    )


TARGETS = [
    life_against_loops("life", limit=25),
    life_against_loops("life-classic", limit=110),
    Target(
        name="threads",
        summary="message rate of life at 4096x4096 on two threads",
        unit="msg/s",
        ours=lambda: life_message_rate(threads=2),
        yardstick_name="one thread",
        yardstick=lambda: life_message_rate(threads=1),
        bound=at_least(1.7),
        repeats=3,
    ),
    life_memory("memory", side=16384),
    life_memory("billion", side=32768, on_request=True),
    ring_against_caf("ring", scatter=False, limit=20),
    ring_against_caf("ring-scatter", scatter=True, limit=8),
    Target(
        name="small-run",
        summary="time of the whole process for life at 16x16 and 1,000 steps",
        unit="s",
        ours=lambda: process_seconds(RUNNER, "run", "life", "--size", "16x16", "--steps", 1000),
        yardstick_name="throng list",
        yardstick=lambda: process_seconds(RUNNER, "list"),
        bound=under(10),
        repeats=31,
    ),
    Target(
        name="compile",
        summary="time to compile a one-file model at -O3",
        unit="s",
        ours=lambda: compile_seconds("one_file_model.cpp"),
        yardstick_name="caf/all.hpp",
        yardstick=lambda: compile_seconds("yardsticks/caf_header.cpp"),
        bound=at_most(1),
        repeats=3,
    ),
]

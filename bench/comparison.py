"""What a target is, and how it is measured against its yardstick."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Bound:
    """What the ratio of our figure to the yardstick's must satisfy."""

    text: str
    holds: Callable[[float], bool]


def at_most(limit: float) -> Bound:
    return Bound(f"<= {limit:g}", lambda ratio: ratio <= limit)


def under(limit: float) -> Bound:
    return Bound(f"< {limit:g}", lambda ratio: ratio < limit)


def at_least(limit: float) -> Bound:
    return Bound(f">= {limit:g}", lambda ratio: ratio >= limit)


def within(share: float) -> Bound:
    return Bound(f"1±{share:g}", lambda ratio: abs(ratio - 1) <= share)


@dataclass(frozen=True)
class Target:
    name: str
    summary: str
    unit: str
    ours: Callable[[], float]
    yardstick_name: str
    yardstick: Callable[[], float]
    bound: Bound
    repeats: int = 5
    needs: tuple[str, ...] = ()  # CMake targets, besides the runner.
    on_request: bool = False


@dataclass(frozen=True)
class Outcome:
    ours: float
    yardstick: float
    ratio: float
    met: bool


def compare(target: Target, repeats: int) -> Outcome:
    """Takes medians. The two sides alternate, so that a change in the machine's load hits both."""
    pairs = [(target.ours(), target.yardstick()) for _ in range(repeats)]
    ours = median(pair[0] for pair in pairs)
    yardstick = median(pair[1] for pair in pairs)
    ratio = ours / yardstick
    return Outcome(ours, yardstick, ratio, target.bound.holds(ratio))

"""The table of results, in Markdown. Columns have fixed widths, so rows print as they come."""

from comparison import Outcome, Target

COLUMNS = {
    "target": 20,
    "measured": 12,
    "yardstick": 13,
    "its figure": 12,
    "ratio": 6,
    "wanted": 6,
    "verdict": 7,
}
PREFIXES = [(1e9, "G"), (1e6, "M"), (1e3, "k"), (1.0, ""), (1e-3, "m"), (1e-6, "u")]


def quantity(value: float, unit: str) -> str:
    """Three significant digits and a decimal prefix, as in 19.2 ms."""
    rounded = float(f"{value:.3g}")
    if not unit:
        return f"{rounded:g}"
    scale, prefix = next((entry for entry in PREFIXES if rounded >= entry[0]), PREFIXES[-1])
    return f"{rounded / scale:g} {prefix}{unit}"


def line(*cells: str) -> str:
    padded = (cell.ljust(width) for cell, width in zip(cells, COLUMNS.values(), strict=True))
    return f"| {' | '.join(padded)} |"


def heading() -> str:
    return line(*COLUMNS) + "\n" + line(*("-" * width for width in COLUMNS.values()))


def row(target: Target, outcome: Outcome) -> str:
    return line(
        target.name,
        quantity(outcome.ours, target.unit),
        target.yardstick_name,
        quantity(outcome.yardstick, target.unit),
        f"{outcome.ratio:.2f}",
        target.bound.text,
        "met" if outcome.met else "MISSED",
    )

"""The targets for `climate`: 4 GB of generated input, against only reading the same files."""

import os
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from comparison import Target, at_most
from parking_targets import MIB, within_cap
from programs import BUILD, ROOT, RUNNER, output_of, process_seconds, report_of

CAP = 512 * MIB
NETCDF4 = "--format NETCDF4"
USUAL_GRID = "--width 195 --height 94"
SHORT_PERIODS = "--baseline 1950-1951 --reference 1950-1951 --trend 1950-1999"


class Scratch:
    """Holds one input at a time, and removes the last when the program ends."""

    def __init__(self) -> None:
        self.recipe = ""
        self.folder: TemporaryDirectory[str] | None = None

    def files(self, recipe: str) -> list[Path]:
        if self.folder is None or recipe != self.recipe:
            if self.folder is not None:
                self.folder.cleanup()
            self.recipe, self.folder = recipe, TemporaryDirectory(dir=BUILD)
            output_of(ROOT / "bench/climate_input.py", self.folder.name, *recipe.split())
            os.sync()
        return sorted(Path(self.folder.name).iterdir())


SCRATCH = Scratch()


@dataclass
class Study:
    recipe: str
    flags: str = ""
    is_cached: bool = True

    def files(self) -> list[Path]:
        """Leaves them all in the page cache, or none."""
        paths = SCRATCH.files(self.recipe)
        if self.is_cached:
            output_of(BUILD / "bench/read_netcdf", "--bytes", *paths)
            return paths
        for path in paths:
            with path.open() as file:
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        return paths

    def words(self) -> list[object]:
        return ["run", "climate", "--input", *self.files(), f"--max-memory={CAP}", *self.flags.split()]

    def seconds(self) -> float:
        """Of the whole process, with its output."""
        with TemporaryDirectory(dir=BUILD) as out:
            return process_seconds(RUNNER, *self.words(), "--out", out)

    def peak_bytes(self) -> int:
        with TemporaryDirectory(dir=BUILD) as out:
            return report_of(RUNNER, *self.words(), "--out", out, "--json").peak_rss_bytes

    def reading_seconds(self) -> float:
        """A plain read is stricter, but from the cache it is faster than the library alone."""
        what = "tasmax" if self.is_cached else "--bytes"
        return process_seconds(BUILD / "bench/read_netcdf", what, *self.files())


def timed(name: str, summary: str, study: Study, on_request: bool = True) -> Target:
    return Target(
        name=name,
        summary=summary,
        unit="s",
        ours=study.seconds,
        yardstick_name="library read" if study.is_cached else "plain read",
        yardstick=study.reading_seconds,
        bound=at_most(1.5),
        repeats=3,
        needs=("read_netcdf",),
        on_request=on_request,
    )


USUAL = Study(USUAL_GRID)

CLIMATE_TARGETS = [
    timed("climate", "time for 4 GB of classic NetCDF in the page cache", USUAL, False),
    timed("climate-disk", "the same from the disk", Study(USUAL_GRID, is_cached=False), False),
    within_cap("climate-memory", "that run", USUAL.peak_bytes, lambda: CAP, ("read_netcdf",)),
    timed("climate-yearly", "with a file a year", Study(f"{USUAL_GRID} --years-a-file 1")),
    timed("climate-packed", "with 16-bit integers", Study("--width 276 --height 133 --packed")),
    timed(
        "climate-deflated",
        "with 1 GB of NetCDF-4, deflated in daily chunks",
        Study(f"--width 98 --height 47 {NETCDF4} --deflate 1 --chunk 1 47 98"),
    ),
    timed(
        "climate-series",
        "the same in chunks of ten years",
        Study(f"--width 98 --height 47 {NETCDF4} --deflate 1 --chunk 3650 10 10"),
    ),
    timed(
        "climate-wide",
        "with ten years of 720x360",
        Study("--width 720 --height 360 --years 10 --years-a-file 1", SHORT_PERIODS),
    ),
]

#!/usr/bin/python3
"""Writes daily temperatures from 1950 on, with seasons, weather, a warming trend and a sea."""

import argparse
from pathlib import Path
from typing import Any

# On one line, since each has types only where it is installed.
import netCDF4, numpy as np  # type: ignore

DAYS = 365
FIRST_YEAR = 1950


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--width", type=int, required=True)
    parser.add_argument("--height", type=int, required=True)
    parser.add_argument("--years", type=int, default=150)
    parser.add_argument("--years-a-file", type=int, default=10)
    parser.add_argument("--format", default="NETCDF3_64BIT_OFFSET")
    parser.add_argument("--chunk", type=int, nargs=3, metavar=("DAYS", "Y", "X"))
    parser.add_argument("--deflate", type=int, default=0, metavar="LEVEL")
    parser.add_argument("--packed", action="store_true", help="as 16-bit integers")
    return parser.parse_args()


def write_file(asked: argparse.Namespace, years: range, kelvins: Any) -> None:
    path = asked.folder / f"tasmax_{FIRST_YEAR + years[0]}.nc"
    with netCDF4.Dataset(path, "w", format=asked.format) as file:
        file.set_fill_off()
        days = np.arange(DAYS * years.start, DAYS * years.stop)
        for name, units, values in [
            ("time", f"days since {FIRST_YEAR}-01-01", days),
            ("lat", "degrees_north", np.linspace(50, 40, asked.height)),
            ("lon", "degrees_east", np.linspace(-125, -105, asked.width)),
        ]:
            file.createDimension(name, None if name == "time" else len(values))
            file.createVariable(name, "f8", name).units = units
            file[name][:] = values
        file["time"].calendar = "noleap"
        fill = -32767 if asked.packed else 1e20
        tasmax = file.createVariable(
            "tasmax",
            "i2" if asked.packed else "f4",
            ("time", "lat", "lon"),
            fill_value=fill,
            chunksizes=asked.chunk,
            zlib=asked.deflate > 0,
            complevel=asked.deflate,
        )
        tasmax.units = "K"
        if asked.packed:
            tasmax.setncatts({"scale_factor": 0.01, "add_offset": 280.0})
        tasmax.set_auto_maskandscale(False)
        for nth, year in enumerate(years):
            anomaly = 0.02 * year + np.random.default_rng(year).normal(0, 0.7)
            field = kelvins + np.float32(anomaly)
            if asked.packed:
                field = np.rint((field - 280) * 100).astype("i2")
            field[:, :, : asked.width // 10] = fill
            tasmax[DAYS * nth : DAYS * (nth + 1)] = field


def main() -> None:
    asked = parse_arguments()
    kelvins = np.random.default_rng(0).standard_normal((DAYS, asked.height, asked.width), "f4")
    kelvins *= 3
    kelvins += 288 - 12 * np.cos(np.arange(DAYS) * 2 * np.pi / DAYS)[:, None, None]
    for first in range(0, asked.years, asked.years_a_file):
        write_file(asked, range(first, min(first + asked.years_a_file, asked.years)), kelvins)


if __name__ == "__main__":
    main()

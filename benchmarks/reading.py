"""Races the reading of GeoTIFF, whole or by a window, against rasterio, and of CSV against numpy.loadtxt.

Our time is that of a whole `gridcleave info` process: it starts, reads the file and finds the least and greatest value.
A peer's time is that of its call alone. Each is the best of several runs, with the file in the system's cache, and the
values are compared cell for cell. A window is a sixteenth of each side of a file four times as wide as the others, and
our peak of memory is measured too. The exit status is 1 if a target is missed.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import rasterio
from command import BINARY
from rasterio.windows import Window

PLACE = {"crs": "EPSG:32612", "transform": rasterio.Affine(30, 0, 500_000, 0, -30, 4_000_000)}
WINDOW_PEAK = 64 << 20


@dataclass(frozen=True)
class Race:
    """How to write a file of some heights, how the peer reads it, and the least ratio of the peer's time to ours."""

    write: Callable[[Path, np.ndarray], None]
    peer: str
    read: Callable[[Path], np.ndarray]
    target: float | None
    flags: Callable[[int], list[str]] | None = None
    """Our flags for a window, from the side of the heights."""


def heights(size: int) -> np.ndarray:
    """Rough hills from 0 to 3000, which compress about as well as a real elevation model."""
    rng = np.random.default_rng(1)
    walk = rng.standard_normal((size, size)).cumsum(axis=0).cumsum(axis=1)
    scaled: np.ndarray = 3000 * (walk - walk.min()) / np.ptp(walk)
    return scaled


def geotiff(dtype: str, *, threads: int | str = 1, target: float | None = 1, **encoding: object) -> Race:
    def write(path: Path, values: np.ndarray) -> None:
        rows, cols = values.shape
        with rasterio.open(path, "w", "GTiff", cols, rows, 1, dtype=dtype, **PLACE, **encoding) as file:
            file.write(values.astype(dtype), 1)

    def read(path: Path) -> np.ndarray:
        with rasterio.open(path, num_threads=threads) as file:
            values: np.ndarray = file.read(1)
        return values

    return Race(write, "rasterio" if threads == 1 else "rasterio, all cores", read, target)


def window(dtype: str, **encoding: object) -> Race:
    def box(side: int) -> Window:
        """Off the corners of the tiles, as most windows are."""
        return Window(side // 2 + 100, side // 3, side // 16, side // 16)

    def write(path: Path, values: np.ndarray) -> None:
        side, stripe = 4 * len(values), np.tile(values.astype(dtype), 4)
        profile = {"dtype": dtype, "tiled": True, "num_threads": "all_cpus", **PLACE, **encoding}
        with rasterio.open(path, "w", "GTiff", side, side, 1, **profile) as file:
            for top in range(0, side, len(values)):
                file.write(stripe, 1, window=Window(0, top, side, len(values)))

    def read(path: Path) -> np.ndarray:
        with rasterio.open(path) as file:
            values: np.ndarray = file.read(1, window=box(file.width))
        return values

    def flags(size: int) -> list[str]:
        (top, bottom), (left, right) = box(4 * size).toranges()
        return ["--window", f"{top},{left}:{bottom - 1},{right - 1}"]

    return Race(write, "rasterio", read, 1, flags)


def csv(style: str) -> Race:
    def write(path: Path, values: np.ndarray) -> None:
        np.savetxt(path, values, style, ",")

    return Race(write, "numpy.loadtxt", partial(np.loadtxt, delimiter=","), 3)


RACES = {
    "deflate-int16-strips": geotiff("int16", compress="deflate"),
    "deflate-int16-tiles": geotiff("int16", compress="deflate", predictor=2, tiled=True),
    "deflate-float32-strips": geotiff("float32", compress="deflate"),
    "deflate-float32-tiles": geotiff("float32", compress="deflate", predictor=3, tiled=True),
    "deflate-float32-threads": geotiff("float32", threads="all_cpus", target=None, compress="deflate", tiled=True),
    "lzw-int16-tiles": geotiff("int16", target=None, compress="lzw", predictor=2, tiled=True),
    "zstd-int16-tiles": geotiff("int16", target=None, compress="zstd", predictor=2, tiled=True),
    "window-int16": window("int16", compress="deflate", predictor=2),
    "window-float32": window("float32", compress="deflate", predictor=3),
    "csv-whole": csv("%d"),
    "csv-decimal": csv("%.3f"),
}


def best_time(call: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        call()
        times.append(time.perf_counter() - began)
    return min(times)


def peak_bytes(line: list[str]) -> int:
    """The system's `time` measures it, since a child of this process would inherit this process's peak."""
    style, unit = (["-l"], 1) if sys.platform == "darwin" else (["-f", "%M maximum resident"], 1024)
    report = subprocess.run(["/usr/bin/time", *style, *line], check=True, capture_output=True, text=True).stderr
    return unit * int(report.split("maximum resident")[0].split()[-1])


def run(name: str, values: np.ndarray, binary: Path, repeats: int) -> bool:
    """Prints one row of the table, and tells whether the race met its target."""
    race = RACES[name]
    with tempfile.TemporaryDirectory() as folder:
        path, copy = Path(folder, "map"), Path(folder, "copy.npy")
        race.write(path, values)
        info = [str(binary), "info", str(path), "--json", *(race.flags(len(values)) if race.flags else [])]
        subprocess.run([*info, "--out", str(copy)], check=True, capture_output=True)
        np.testing.assert_array_equal(np.load(copy), race.read(path))
        ours = best_time(partial(subprocess.run, info, check=True, capture_output=True), repeats)
        theirs = best_time(partial(race.read, path), repeats)
        peak = peak_bytes(info) if race.flags else 0
    name += f", in {peak / (1 << 20):.0f} MiB" if peak else ""
    target = "" if race.target is None else f"{race.target}×"
    print(f"| {name} | {1000 * ours:.0f} | {race.peer} | {1000 * theirs:.0f} | {theirs / ours:.1f}× | {target} |")
    return (race.target is None or theirs / ours >= race.target) and peak < WINDOW_PEAK


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("races", nargs="*", help=f"any of {', '.join(RACES)}; by default all")
    parser.add_argument("--size", type=int, default=4096, help="rows, and columns")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--binary", type=Path, default=BINARY)
    options = parser.parse_args()
    if unknown := set(options.races) - set(RACES):
        parser.error(f"no such race: {', '.join(sorted(unknown))}")
    values = heights(options.size)
    print("| File | gridcleave, ms | Peer | Peer, ms | Ratio | Target |\n|---|--:|---|--:|--:|--:|")
    met = [run(name, values, options.binary, options.repeats) for name in options.races or RACES]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Races layers against rasterio.warp.reproject, and a formula against NumPy.

Our time is that of a whole `gridcleave info` process, which reads uncompressed files and makes the surface. A peer
reads the same files and makes it too, on all cores where it can. The values are compared, and our peak of memory is
given beside the bytes of the result and the files. The exit status is 1 if a peer is faster.
"""

import argparse
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import rasterio
import workloads
from command import BINARY, Command, Job
from rasterio import warp
from rasterio.enums import Resampling

CRS, TRANSFORM = "EPSG:32612", rasterio.Affine(30, 0, 300_000, 0, -30, 4_200_000)


def save(path: Path, values: np.ndarray, crs: str = CRS, transform: rasterio.Affine = TRANSFORM) -> None:
    with rasterio.open(path, "w", "GTiff", *values.shape[::-1], 1, crs, transform, values.dtype) as file:
        file.write(values, 1)


def reprojected(path: Path, size: int, resampling: Resampling) -> np.ndarray:
    with rasterio.open(path) as file:
        values, place = file.read(1), {"src_crs": file.crs, "src_transform": file.transform}
    result = np.empty((size, size), values.dtype)
    place |= {"dst_crs": CRS, "dst_transform": TRANSFORM}
    warp.reproject(values, result, resampling=resampling, num_threads=os.cpu_count(), **place)
    return result


def by_numpy(folder: Path) -> np.ndarray:
    a, b, c = (np.load(folder / f"{name}.npy") for name in "abc")
    result: np.ndarray = 2 * a + np.sqrt(b) / np.maximum(c, 0.5)
    return result


def seconds(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=4096)
    size = parser.parse_args().size
    relief, held = 1 + workloads.relief(size, 1), True
    with Command(Job("info", np.zeros((1, 1)), {}), BINARY) as command:
        folder, command.words[2] = command.folder, "map.tif"
        save(folder / "map.tif", np.full((size, size), 2, np.uint8))
        bounds = warp.transform_bounds(CRS, "EPSG:4326", *rasterio.transform.array_bounds(size, size, TRANSFORM))
        degrees = "EPSG:4326", rasterio.transform.from_bounds(*bounds, size, size)
        save(folder / "classes.tif", (8 * relief).astype(np.uint8), *degrees)
        save(folder / "fractions.tif", relief.astype(np.float32), *degrees)
        for name, values in zip("abc", (relief, relief.T, relief[::-1] - 1), strict=True):
            np.save(folder / f"{name}.npy", np.ascontiguousarray(values))
        formula = [*(f"--layer={name}={name}.npy" for name in "abc"), "--costs=2 * a + sqrt(b) / max(c, 0.5)"]
        warped = partial(partial, reprojected, size=size)
        # The flags, the peer, and the bytes a cell of the map, the layers and the result.
        races: dict[str, tuple[list[str], Callable[[], np.ndarray], int]] = {
            "classes": (["--costs=classes.tif"], warped(folder / "classes.tif", resampling=Resampling.nearest), 3),
            "fractions": (
                ["--costs=fractions.tif"],
                warped(folder / "fractions.tif", resampling=Resampling.bilinear),
                9,
            ),
            "formula": (formula, partial(by_numpy, folder), 33),
        }
        for name, (flags, peer, least) in races.items():
            command.run(*flags, "--out=ours.npy")
            agreement = np.isclose(np.load(folder / "ours.npy"), peer(), rtol=5e-3).mean()
            ours = min((command.run(*flags) for _ in range(3)), key=lambda usage: usage.seconds)
            theirs = min(seconds(peer) for _ in range(3))
            held &= agreement > 0.98 and ours.seconds <= theirs
            print(
                f"{name:10} {ours.seconds * 1e3:6.0f} ms, peer {theirs * 1e3:6.0f} ms: {theirs / ours.seconds:.1f}x;"
                f" {agreement:.2%} agree; {ours.peak_bytes / size**2:.1f} bytes a cell, of which the data are {least}"
            )
    return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())

"""Makes the invented landscapes that the manual uses. Needs NumPy, SciPy and rasterio.

    python examples/make_maps.py

They lie in UTM zone 28N, where the real world has only open ocean.
"""

from __future__ import annotations

import heapq
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import rasterio
from numpy.typing import NDArray
from rasterio.warp import transform_geom
from scipy import ndimage

Floats = NDArray[np.float64]

ROWS, COLS = 240, 360
ROW, COL = np.mgrid[:ROWS, :COLS]
WATER, GRASS, HEATH, FOREST, VILLAGE = range(1, 6)


def noise(seed: int, size: float, roughness: float = 0.55) -> Floats:
    """Fractal noise of deviation 1, whose largest features are about `size` cells."""
    rng = np.random.default_rng(seed)
    total, weight = np.zeros((ROWS, COLS)), 1.0
    while size > 0.9:
        layer = ndimage.gaussian_filter(rng.standard_normal((ROWS, COLS)), size)
        total += weight * (layer - layer.mean()) / layer.std()
        size, weight = size / 2, weight * roughness
    return total / float(total.std())


def hill(row: int, col: int, radius: float) -> Floats:
    """A bell of height 1."""
    bell: Floats = np.exp(-((ROW - row) ** 2 + (COL - col) ** 2) / radius**2)
    return bell


@dataclass
class Drainage:
    """Where each cell's water goes, with every cell listed after the one that it drains to."""

    order: list[int]
    receiver: list[int]
    catchment: Floats


def drain(heights: Floats, outlets: NDArray[np.bool_]) -> Drainage:
    """Floods the land from its outlets, lowest cell first."""
    level = heights.ravel().tolist()
    receiver = np.where(outlets.ravel(), np.arange(ROWS * COLS), -1).tolist()
    queue = sorted((level[cell], cell) for cell in np.flatnonzero(outlets).tolist())
    order = []
    while queue:
        _, cell = heapq.heappop(queue)
        order.append(cell)
        row, col = divmod(cell, COLS)
        for near_row in range(max(row - 1, 0), min(row + 2, ROWS)):
            for near in range(near_row * COLS + max(col - 1, 0), near_row * COLS + min(col + 2, COLS)):
                if receiver[near] < 0:
                    receiver[near] = cell
                    heapq.heappush(queue, (level[near], near))
    catchment = [1.0] * (ROWS * COLS)
    for cell in reversed(order):
        if receiver[cell] != cell:
            catchment[receiver[cell]] += catchment[cell]
    return Drainage(order, receiver, np.reshape(catchment, (ROWS, COLS)))


def erode(heights: Floats, outlets: NDArray[np.bool_], rounds: int, rate: float) -> Floats:
    """Lets streams cut valleys: each cell sinks towards its receiver, the more the larger its catchment."""
    for _ in range(rounds):
        drainage = drain(heights, outlets)
        level, power = heights.ravel().tolist(), (rate * np.sqrt(drainage.catchment)).ravel().tolist()
        for cell in drainage.order:
            level[cell] = (level[cell] + power[cell] * level[drainage.receiver[cell]]) / (1 + power[cell])
        heights = ndimage.gaussian_filter(np.reshape(level, (ROWS, COLS)), 0.55)
    return heights


def save(name: str, values: NDArray[np.generic], metres: int) -> None:
    """Writes a GeoTIFF beside this script, with cells of this size."""
    transform = rasterio.Affine(metres, 0, 300_000, 0, -metres, 4_500_000)
    layout = {"height": ROWS, "width": COLS, "count": 1, "dtype": values.dtype, "blockysize": ROWS}
    packing = {"compress": "deflate", "zlevel": 9, "predictor": 2 if values.dtype == np.int16 else 1}
    path = Path(__file__).with_name(name)
    with rasterio.open(path, "w", driver="GTiff", crs="EPSG:32628", transform=transform, **layout, **packing) as file:
        file.write(values, 1)


def valley() -> None:
    """Heights in metres, the rivers as lines and up to three cells wide, and the seconds to walk a metre."""
    outlets = ROW == ROWS - 1
    heights = erode(300 + 2.6 * (ROWS - ROW) + 85 * noise(11, 22), outlets, rounds=8, rate=0.09)
    slope = np.hypot(*np.gradient(ndimage.gaussian_filter(heights, 1.2), 30))
    save("valley.tif", heights.round().astype(np.int16), 30)
    catchment = drain(heights, outlets).catchment
    save("valley-rivers.tif", (catchment > 900).astype(np.uint8), 30)
    wide = (catchment > 900) | ndimage.binary_dilation(catchment > 1800)
    save("valley-wide-rivers.tif", wide.astype(np.uint8), 30)
    save("valley-pace.tif", np.exp(3.5 * slope).clip(1, 12).round().astype(np.uint8), 30)


def heath() -> None:
    """Land cover around a village."""
    wet, growth = noise(5, 8, 0.45), noise(23, 9, 0.62)
    homes = hill(116, 172, 14) + hill(127, 192, 11) + 0.07 * noise(3, 3)
    woods = hill(118, 150, 48) + hill(125, 222, 46)
    cover = np.select(
        [homes > 0.55, wet - 2.5 * woods > 1.0, growth + 4 * woods > 0.9, growth + 2 * woods > -0.1],
        [VILLAGE, WATER, FOREST, HEATH],
        GRASS,
    )
    save("heath.tif", cover.astype(np.uint8), 10)


def cores() -> None:
    """Named blocks of forest on the heath, as rows and columns from and to."""
    blocks = {
        "Northwood": (36, 54, 160, 180),
        "Eastwood": (44, 62, 240, 260),
        "Westwood": (82, 94, 74, 100),
        "Southwood": (170, 186, 166, 182),
        "Farwood": (166, 186, 324, 344),
        "Low Copse": (226, 236, 62, 84),
    }
    features = []
    for name, (top, bottom, left, right) in blocks.items():
        corners = [(top, left), (bottom, left), (bottom, right), (top, right), (top, left)]
        ring = [(300_000 + 10 * col, 4_500_000 - 10 * row) for row, col in corners]
        shape = transform_geom("EPSG:32628", "EPSG:4326", {"type": "Polygon", "coordinates": [ring]}, precision=6)
        features.append(json.dumps({"type": "Feature", "properties": {"name": name}, "geometry": shape}))
    text = '{"type": "FeatureCollection", "features": [\n' + ",\n".join(features) + "\n]}\n"
    Path(__file__).with_name("heath-cores.geojson").write_text(text)


def island() -> None:
    """Heights in quarters of a metre; the sea is at 0."""
    hills = [(95, 85, 46, 1.0), (150, 178, 40, 0.85), (78, 262, 42, 0.95), (178, 296, 27, 0.6), (186, 72, 25, 0.55)]
    heights = sum(top * hill(row, col, radius) for row, col, radius, top in hills) + 0.3 * hill(125, 180, 120)
    shore = np.minimum(np.minimum(ROW, ROWS - ROW), np.minimum(COL, COLS - COL)).clip(0, 25) / 25
    heights = 40 * ((heights + 0.085 * noise(8, 12, 0.6)) * shore - 0.2)
    heights = erode(heights, heights <= 0, rounds=4, rate=0.05)
    save("island.tif", ((4 * heights).round().clip(0) / 4 + 0.0).astype(np.float32), 20)


if __name__ == "__main__":
    valley()
    heath()
    cores()
    island()

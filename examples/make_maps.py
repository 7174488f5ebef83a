"""Makes the invented landscapes that the manual uses. Needs NumPy, SciPy and rasterio.

    python examples/make_maps.py

They lie in UTM zone 28N, where the real world has only open ocean.
"""

from __future__ import annotations

import heapq
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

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
    shapes = []
    for name, (top, bottom, left, right) in blocks.items():
        ring = [(left, top), (left, bottom), (right, bottom), (right, top), (left, top)]
        shapes.append(({"name": name}, "Polygon", [ring]))
    save_shapes("heath-cores.geojson", shapes, 10)


def island() -> None:
    """Heights in quarters of a metre; the sea is at 0."""
    hills = [(95, 85, 46, 1.0), (150, 178, 40, 0.85), (78, 262, 42, 0.95), (178, 296, 27, 0.6), (186, 72, 25, 0.55)]
    heights = sum(top * hill(row, col, radius) for row, col, radius, top in hills) + 0.3 * hill(125, 180, 120)
    shore = np.minimum(np.minimum(ROW, ROWS - ROW), np.minimum(COL, COLS - COL)).clip(0, 25) / 25
    heights = 40 * ((heights + 0.085 * noise(8, 12, 0.6)) * shore - 0.2)
    heights = erode(heights, heights <= 0, rounds=4, rate=0.05)
    save("island.tif", ((4 * heights).round().clip(0) / 4 + 0.0).astype(np.float32), 20)


def save_shapes(name: str, shapes: list[tuple[dict[str, str], str, Any]], metres: int) -> None:
    """Writes GeoJSON of properties, types and coordinates, which are in columns and rows of cells of this size."""
    features = []
    for properties, kind, cells in shapes:
        placed = {
            "type": kind,
            "coordinates": (np.multiply(cells, [metres, -metres]) + np.array([300_000, 4_500_000])).tolist(),
        }
        shape = transform_geom("EPSG:32628", "EPSG:4326", placed, precision=6)
        features.append(json.dumps({"type": "Feature", "properties": properties, "geometry": shape}))
    text = '{"type": "FeatureCollection", "features": [\n' + ",\n".join(features) + "\n]}\n"
    Path(__file__).with_name(name).write_text(text)


def save_homes(name: str, density: Floats, count: int, metres: int) -> None:
    """Writes a list of so many homes, scattered by this density, with the people in each."""
    rng = np.random.default_rng(count)
    rows, cols = np.divmod(np.sort(rng.choice(ROWS * COLS, count, p=(density / density.sum()).ravel())), COLS)
    homes = zip(300_000 + metres * cols + metres // 2, 4_500_000 - metres * rows - metres // 2, strict=True)
    lines = [f"{x},{y},{1 + rng.poisson(3)}\n" for x, y in homes]
    Path(__file__).with_name(name).write_text("x,y,people\n" + "".join(lines))


def people() -> None:
    """The valley's land cover, roads, clinics and homes, and the island's districts and homes."""
    growth = noise(31, 12, 0.5) + (ROWS / 2 - ROW) / 110
    save("valley-cover.tif", np.digitize(growth, [-np.inf, -0.1, 0.9]).astype(np.uint8), 30)
    roads = [
        [(20, 225), (62, 196), (110, 182), (168, 186), (225, 170), (280, 176), (345, 150)],
        [(110, 182), (104, 140), (122, 96), (112, 48)],
        [(280, 176), (268, 128), (284, 84)],
    ]
    save_shapes("valley-roads.geojson", [({}, "LineString", road) for road in roads], 30)
    Path(__file__).with_name("valley-clinics.csv").write_text("name,row,col\nMillford,182,110\nEastgate,176,280\n")
    hamlets = [(182, 110, 16), (176, 280, 14), (50, 112, 12), (84, 284, 12), (60, 200, 10), (110, 30, 10), (30, 335, 9)]
    with rasterio.open(Path(__file__).with_name("valley-wide-rivers.tif")) as file:
        is_dry = file.read(1) == 0
    save_homes("valley-homes.csv", (sum(hill(*hamlet) for hamlet in hamlets) + 0.012) * is_dry, 600, 30)

    districts = {
        "West": [(0, 0), (140, 0), (130, 120), (140, 240), (0, 240), (0, 0)],
        "Middle": [(140, 0), (215, 0), (225, 120), (250, 135), (255, 240), (140, 240), (130, 120), (140, 0)],
        "North-east": [(215, 0), (360, 0), (360, 140), (250, 135), (225, 120), (215, 0)],
        "South-east": [(250, 135), (360, 140), (360, 240), (255, 240), (250, 135)],
    }
    save_shapes(
        "island-districts.geojson", [({"name": name}, "Polygon", [ring]) for name, ring in districts.items()], 20
    )
    with rasterio.open(Path(__file__).with_name("island.tif")) as file:
        heights = file.read(1)
    villages = [(27, 246), (42, 169), (178, 296), (194, 240), (120, 305), (186, 72), (150, 178)]
    density = sum(hill(row, col, 13) for row, col in villages) + 0.1 * np.exp(-heights / 8)
    save_homes("island-homes.csv", density * (heights > 0.5), 700, 20)


if __name__ == "__main__":
    valley()
    heath()
    cores()
    island()
    people()

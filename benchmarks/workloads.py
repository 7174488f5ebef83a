"""The seeded maps on which gridcleave and its peers are timed."""

import numpy as np
from scipy import ndimage

CLASS_COSTS = [1, 2.5, 4, 20, 1.5, 100, 8, 50]


def relief(n: int, seed: int) -> np.ndarray:
    """A fractal n-by-n surface with values from 0 to 1."""
    rng = np.random.default_rng(seed)
    freq = np.hypot(np.fft.fftfreq(n)[:, None], np.fft.rfftfreq(n)[None, :])
    freq[0, 0] = 1
    noise = rng.normal(size=freq.shape) + 1j * rng.normal(size=freq.shape)
    surface = np.fft.irfft2(freq**-1.5 * noise * (freq < 1), s=(n, n))
    return (surface - surface.min()) / (surface.max() - surface.min())


def disc(n: int, row: int, col: int, radius: int) -> np.ndarray:
    rows, cols = np.ogrid[:n, :n]
    return (rows - row) ** 2 + (cols - col) ** 2 <= radius**2


def cut_map(name: str, n: int, seed: int) -> tuple[np.ndarray, ...]:
    """Costs, walls, source and target of one cut workload."""
    rng = np.random.default_rng(seed)
    costs = (1 + 99 * relief(n, seed)).astype(np.int32)
    walls = np.zeros((n, n), bool)
    source = disc(n, n // 2, n // 2, n // 8)
    target = np.ones((n, n), bool)
    target[1:-1, 1:-1] = False
    if name in ("shores", "coast"):
        source = np.zeros((n, n), bool)
        source[:, 0] = True
        target = source[:, ::-1].copy()
        if name == "coast":
            walls = rng.random((n, n)) < 0.01
    elif name == "pair":
        source = disc(n, n // 4, n // 4, n // 10)
        target = disc(n, 3 * n // 4, 3 * n // 4, n // 10)
    elif name == "rubble":
        costs = np.ones((n, n), np.int32)
        walls = (rng.random((n, n)) <= 0.2) & ~source & ~target
    elif name == "villages":
        centres = rng.integers(n // 5, 4 * n // 5, (12, 2))
        source = np.any([disc(n, r, c, n // 40) for r, c in centres], axis=0)
    elif name == "hamlets":
        centres = rng.integers(n // 5, 4 * n // 5, (100, 2))
        source = np.any([disc(n, r, c, n // 170) for r, c in centres], axis=0)
    elif name != "enclose":
        raise ValueError(f"no cut workload named {name}")
    return costs, walls, source, target


def rubble(n: int, seed: int) -> tuple[np.ndarray, tuple[int, int], tuple[int, int]]:
    """35% walls, and the two ends of the largest open area."""
    walls = np.random.default_rng(seed).random((n, n)) < 0.35
    labels, _ = ndimage.label(~walls)
    cells = np.argwhere(labels == np.bincount(labels[labels > 0]).argmax())
    first, last = cells[cells.sum(1).argmin()], cells[cells.sum(1).argmax()]
    return walls, (int(first[0]), int(first[1])), (int(last[0]), int(last[1]))


def land_cover(n: int, seed: int) -> np.ndarray:
    """Classes from 0 to 7, in ragged patches of about equal total area."""
    surface = relief(n, seed) + 0.05 * np.random.default_rng(seed).random((n, n))
    return np.searchsorted(np.quantile(surface, np.arange(1, 16) / 16), surface) % 8


def iceberg(n: int, seed: int) -> np.ndarray:
    """One ragged mass of heights up to 10, with sea all around."""
    rows, cols = np.ogrid[-1 : 1 : n * 1j, -1 : 1 : n * 1j]
    dome = 14 * (relief(n, seed) + 0.55 - np.hypot(rows, cols))
    heights = np.pad(np.clip(np.round(dome), 0, 10)[1:-1, 1:-1], 1).astype(np.uint8)
    labels, _ = ndimage.label(heights)
    heights[labels != np.bincount(labels[labels > 0]).argmax()] = 0
    return heights


def cost_surface(n: int, seed: int) -> np.ndarray:
    """Costs from 1 to 100, as float32."""
    return (1 + 99 * relief(n, seed)).astype(np.float32)


def whole_costs(n: int, seed: int) -> np.ndarray:
    """Whole costs from 1 to 100 that change gradually, as float32."""
    return np.floor(1 + 99 * relief(n, seed)).astype(np.float32)


def cover_costs(n: int, seed: int) -> np.ndarray:
    """The whole costs of ragged land cover, as float32."""
    return np.array([2, 5, 8, 40, 3, 200, 16, 100], np.float32)[land_cover(n, seed)]


def mountains(n: int, seed: int) -> np.ndarray:
    """Heights from 1 to 3001, as float32."""
    return (1 + 3000 * relief(n, seed)).astype(np.float32)

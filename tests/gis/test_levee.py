"""A levee, by cells or by length, holds when the raised map is flooded."""

import numpy as np
import pytest
from scipy import ndimage


@pytest.mark.parametrize("price", ["cell", "length"])
@pytest.mark.parametrize("seed", range(4))
def test_a_levee_keeps_its_inside_dry(command, price, seed):
    rng = np.random.default_rng(seed)
    # Low ground, with specks of high ground that touch at corners, and a sea all round.
    heights = 0.5 + ndimage.uniform_filter(rng.random((40, 40)), 3) + 3 * (rng.random((40, 40)) < 0.25)
    heights[17:23, 17:23] = 1
    heights = np.pad(heights, 2).astype(np.float32)
    path = command.raster(heights)
    costs = ["--walls", "value>2", "--costs", "max(0, 2.5 - value)", "--price", price]
    command.json("cut", path, *costs, "--from", "20,20:23,23", "--to", "value<=0", "--out", "levee.tif")

    def town_floods_at(*flags):
        command.json("melt", path, "--rule", "flood", *flags, "--out", "loss.npy")
        return np.load(command.folder / "loss.npy")[20:24, 20:24]

    assert town_floods_at().max() <= 2
    assert town_floods_at("--elevation", "2.5 in levee.tif@value=2").min() > 2

"""Drives the built command, with rasterio (GDAL and PROJ) as the reference."""

import json
import os
import subprocess
import warnings
from pathlib import Path

import numpy as np
import pytest
import rasterio

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT.parent / "shared" / "data"
UTM = {"crs": "EPSG:32612", "transform": rasterio.Affine(30, 0, 500_000, 0, -30, 4_000_000)}


class Command:
    """Runs in a folder of its own, and writes the rasters that a test needs there."""

    def __init__(self, binary, folder):
        self.binary, self.folder = binary, folder

    def run(self, *words, **options):
        line = [self.binary, *map(str, words)]
        return subprocess.run(line, cwd=self.folder, capture_output=True, text=True, **{"timeout": 120, **options})

    def json(self, *words):
        done = self.run(*words, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def refusal(self, *words, **options):
        done = self.run(*words, **options)
        assert (done.returncode, done.stdout) == (2, ""), done.stderr
        assert "panicked" not in done.stderr
        return done.stderr

    def values(self, path, *flags):
        """A map as the command reads it, with NaN for nodata."""
        self.json("info", path, *flags, "--out", "values.npy")
        return np.load(self.folder / "values.npy")

    def cells(self, path, *parts, flags=()):
        """The open cells of a region: those that cost nothing to reach from it."""
        sources = [f"--from={part}" for part in parts]
        self.json("route", path, "--costs", "unit", *sources, *flags, "--field", "field.npy")
        return np.load(self.folder / "field.npy") == 0

    def raster(self, values, name="map.tif", edit=None, **profile):
        bands = values if values.ndim == 3 else values[None]
        shape = dict(zip(("count", "height", "width"), bands.shape, strict=True))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
            with rasterio.open(self.folder / name, "w", **{"dtype": values.dtype, **shape, **UTM, **profile}) as file:
                file.write(bands)
                if edit:
                    edit(file)
        return self.folder / name


@pytest.fixture(scope="session")
def binary():
    built = [ROOT / "target" / profile / "gridcleave" for profile in ("release", "debug")]
    found = os.environ.get("GRIDCLEAVE") or next((path for path in built if path.exists()), None)
    if found is None:
        pytest.fail("build the command with `cargo build`, or name it in GRIDCLEAVE")
    return Path(found).resolve()


@pytest.fixture
def command(binary, tmp_path):
    return Command(binary, tmp_path)


@pytest.fixture
def data():
    if not DATA.is_dir():
        pytest.skip("the real files are not in ../shared/data")
    return DATA


@pytest.fixture
def rng():
    return np.random.default_rng(7)

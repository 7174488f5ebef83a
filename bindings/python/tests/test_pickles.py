"""Pickles hold plain data, need no files, and keep opening.

Each file in stored/ was written once, by running this module with its path, and must never change.
"""

import copy
import pickle
import pickletools
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
import rasterio
from plain import fields

from gridcleave import Grid, _pickles, melt, read

STORED = sorted((Path(__file__).parent / "stored").glob("0.*.pickle"))
COSTS = np.array([[1, 5, 2, 1], [1, 3, 4, 1], [1, -1, 6, 1]], np.int16)
PLACE = {"transform": (300000, 30, 0, 4100000, 0, -30), "epsg": 32612}
SITES = {"west": (0, 0), "east": [(2, 2), (2, 3)]}
ALBERS = "+proj=aea +lat_1=29.5 +lat_2=45.5 +lat_0=23 +lon_0=-96 +datum=WGS84"


def grids(folder):
    """Grids of every making. Their files are gone when this returns."""
    files = {"room.txt": "S~.o\n.#.T\n", "costs.csv": "~,4\n", "room": "0" * 50 + "2" * 50 + "1" * 2400}
    for name, text in files.items():
        (folder / name).write_text(text)
    np.save(folder / "river.npy", COSTS == 5)
    np.save(folder / "pace.npy", COSTS * COSTS)
    profile = {"height": 3, "width": 4, "count": 1, "dtype": "int16", "nodata": -1, "crs": ALBERS}
    with rasterio.open(folder / "dem.tif", "w", transform=rasterio.Affine(30, 0, 0, 0, -30, 0), **profile) as file:
        file.write(COSTS, 1)
    made = {
        "walls": Grid(walls=COSTS == 5, connectivity="8-strict", diagonal=1.5),
        "costs": Grid(costs=COSTS, nodata=-1, charge="mean", units="map", threads=1, **PLACE),
        "solid": Grid(walls="value=5", costs=COSTS.astype(np.float32) / 10, solid=(2, 1)),
        "text": read(folder / "room.txt", costs=folder / "costs.csv"),
        "symbol": read(folder / "room.txt", walls="char:~"),
        "screeps": read(folder / "room"),
        "geotiff": read(folder / "dem.tif"),
        "walk": read(folder / "dem.tif", walk="tobler", max_slope=40),
        "hard": read(folder / "dem.tif", walls="value=5", hardness={5: 3}, solid=(2, 3)),
        "layers": read(folder / "dem.tif", walls=folder / "river.npy", costs=folder / "pace.npy"),
    }
    for path in folder.iterdir():
        path.unlink()
    return made


def results(grid, dem):
    return {
        "route": grid.route((0, 0), (0, 3), "any", tradeoff=True),
        "routes": grid.routes([[0, 0, 0, 3], [2, 1, 0, 0]]),
        "cut": grid.cut("left", "right", proof=True, chokepoints=True),
        "melt": melt(dem, "level", 8, source=(0, 1), target=(2, 2), at=3),
        "array melt": melt(COSTS, "flood", nodata=-1, min_size=2),
        "partial": grid.route((0, 0), (2, 1), closest=True, span=2),
        "no route": grid.route((0, 0), (0, 1), breaches_needed=False),
        "paths": grid.routes([[0, 0, 0, 3], [0, 0, 0, 1]], paths=True),
        "distance": grid.cost_distance(sites=SITES, breaches=1, to_source=True, max_cost=900),
        "flow field": grid.cost_distance((0, 0)),
        "network": grid.network(SITES, "any", corridor=True),
        "line": dem.cut("left", "right", price="length"),
        "trade-off": dem.cut(protect=(1, 1), target="outside", tradeoff=True),
        "reward": dem.cut((1, 1), "outside", reward=2),
        "leak": grid.cut((0, 0), (1, 0)),
        "pairs": melt(dem, "level", sites=SITES, levels=[2, 3], until=5),
        "cut off": melt(dem, "level", sites=SITES, target=(0, 1), isolation=True, depth=True, at=2),
    }


def answers(grid):
    """What must not change, in any release: no path or cut, of which there may be several."""
    return (
        grid.field((0, 0), "any").tolist(),
        grid.cut((0, 0), (1, 3)).cost,
        grid.values.tolist(),
        grid.walls.tolist(),
        (grid.format, grid.transform, grid.epsg, grid.rules["connectivity"], grid.rules["charge"]),
    )


def kinds_of(result):
    others = {"Routes": ["csv"], "CostDistance": ["png", "tif", "geojson"], "Network": ["png", "geojson", "csv"]}
    has_two_tables = type(result).__name__ == "Melt" and result.levels is not None and result.sites
    return others.get(type(result).__name__, ["png", "tif", "geojson"] + ([] if has_two_tables else ["csv"]))


def check_like(ours, original, folder):
    assert type(ours) is type(original)
    assert repr(ours) == repr(original)
    assert fields(ours) == fields(original)
    for kind in kinds_of(ours):
        ours.save(folder / f"ours.{kind}")
        original.save(folder / f"original.{kind}")
        assert (folder / f"ours.{kind}").read_bytes() == (folder / f"original.{kind}").read_bytes(), kind


pytestmark = pytest.mark.filterwarnings("ignore::gridcleave.GridcleaveWarning")


def test_grids_pickle(tmp_path):
    for name, grid in grids(tmp_path).items():
        twice = copy.deepcopy(pickle.loads(pickle.dumps(grid)))
        assert answers(twice) == answers(grid), name
        assert twice.rules == grid.rules or name in ("text", "layers"), "only the names of files may be lost"


def test_results_pickle_and_still_save(tmp_path):
    made = grids(tmp_path)
    originals = results(made["layers"], made["geotiff"])
    twice = copy.deepcopy(pickle.loads(pickle.dumps(originals)))
    for name, original in originals.items():
        check_like(twice[name], original, tmp_path)
    np.testing.assert_array_equal(twice["cut"].inside_mask, originals["cut"].inside_mask)
    np.testing.assert_array_equal(twice["melt"].loss, originals["melt"].loss)
    np.testing.assert_array_equal(twice["melt"].pieces_at(3), originals["melt"].pieces_at(3))
    assert pickle.loads(pickle.dumps(twice["route"].tradeoff))[0].breaches == 0


def test_a_pickle_names_one_function_of_ours(tmp_path):
    made = grids(tmp_path)
    answered = results(made["layers"], made["geotiff"])
    data = pickle.dumps([made, answered, answered["cut"].proof, answered["route"].tradeoff], protocol=3)
    named = {argument for code, argument, _ in pickletools.genops(data) if code.name == "GLOBAL"}
    assert {name for name in named if not name.startswith("numpy")} == {"gridcleave._pickles load"}


def test_stored_pickles_still_open(tmp_path):
    assert STORED
    for path in STORED:
        stored = pickle.loads(path.read_bytes())
        for name, grid in stored["grids"].items():
            (field, *others), (stored_field, *stored_others) = answers(grid), stored["answers"][name]
            # A walk's exponential may be rounded otherwise.
            np.testing.assert_allclose(field, stored_field, rtol=1e-14, err_msg=f"{path.name} {name}")
            assert others == stored_others, (path.name, name)
        for name, result in stored["results"].items():
            then, now = stored["fields"][name], fields(result)
            for old, new in zip(then, now, strict=True) if isinstance(then, list) else [(then, now)]:
                assert old.items() <= new.items(), (path.name, name)
            for kind in kinds_of(result):
                result.save(tmp_path / f"answer.{kind}")
        assert stored["results"]["melt"].pieces_at(3).tolist() == [[0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 1, 0]]


def test_a_later_release_is_named():
    with pytest.raises(ValueError, match="later release"):
        _pickles.load("Grid", _pickles.VERSION + 1, {})


def store(file):
    made = grids(Path())
    answered = results(made["layers"], made["geotiff"])
    expected = {name: answers(grid) for name, grid in made.items()}
    plain = {name: fields(result) for name, result in answered.items()}
    pickle.dump({"grids": made, "answers": expected, "results": answered, "fields": plain}, file, protocol=4)


if __name__ == "__main__":
    with Path(sys.argv[1]).open("xb") as file, TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setattr("os.path.abspath", str)  # keeps the names of this machine's folders out of the file
        store(file)

"""Reading maps, saving answers, and agreement with the command."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
import rasterio
from plain import fields

from gridcleave import Grid, GridcleaveWarning, melt, read

ROOM = "S.#..\n..#.T\n..3..\n"
HEIGHTS = np.array([[0, 0, 0, 0, 0], [0, 9, 4, 7, 0], [0, 0, 0, -1, 0]], np.int16)
TRANSFORM = rasterio.Affine(30, 0, 300000, 0, -30, 4100000)


@pytest.fixture(autouse=True)
def _maps(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("room.txt").write_text(ROOM)
    Path("sites.csv").write_text("name,row,col\nwest,1,1\neast,1,3\n")
    Path("swamp.txt").write_text("1" * 50 + "0" + "2" * 48 + "0" + "1" * 2400)
    Path("arena.map").write_text("type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n")
    profile = {"height": 3, "width": 5, "count": 2, "dtype": "int16", "nodata": -1}
    with rasterio.open("dem.tif", "w", crs="EPSG:32612", transform=TRANSFORM, **profile) as file:
        file.write(np.stack([HEIGHTS, np.full_like(HEIGHTS, 2)]))


def test_formats_bring_their_rules_and_keywords_override():
    assert read("arena.map").route((0, 0), (0, 2)).cost == 4
    assert read(Path("arena.map"), connectivity=8, diagonal=1).route((0, 0), (0, 2)).cost == 2
    assert read("room.txt").route().cost == 9
    assert read("room.txt", costs="unit").route().cost == 7
    assert read("room.txt", costs={"3": 50}).route().cost == 56
    assert read("room.txt", costs=np.full((3, 5), 2)).route().cost == 14
    assert read("dem.tif", band=2, units="map").route("0,0", "0,4").cost == 240


def test_one_room_serves_routes_and_cuts():
    room = read("swamp.txt")
    assert room.route((1, 0), (1, 2)).cost == 10
    assert room.cut((1, 20)).cost == 2


def test_a_geotiff_keeps_its_place():
    dem = read("dem.tif")
    assert (dem.format, dem.shape, dem.epsg, dem.transform) == ("geotiff", (3, 5), 32612, TRANSFORM.to_gdal())
    assert dem.values.dtype == np.int16
    np.testing.assert_array_equal(dem.values.mask, HEIGHTS == -1)
    assert dem.route("xy:300015,4099985", (0, 4)).length == 120


def test_melt_takes_what_read_returns():
    assert melt(read("dem.tif"), "level").first_split == 4
    with pytest.raises(ValueError, match="rule"):
        melt(read("dem.tif"))
    with pytest.raises(ValueError, match="heights"):
        melt(read("arena.map"))
    with pytest.raises(ValueError, match="walls, solid and costs mean nothing"):
        melt(read("dem.tif", solid="value=4"), "level")
    with pytest.raises(ValueError, match="mean nothing"):
        melt(Grid(walls="value=4", costs=HEIGHTS, nodata=-1), "level")
    with pytest.raises(ValueError, match=r"heights|mean nothing"):
        melt(Grid(walls=HEIGHTS))
    with pytest.raises(ValueError, match="nodata"):
        melt(read("dem.tif"), "level", nodata=4)
    np.save("deep.npy", [[-5, 1], [1, -5]])
    assert melt(read("deep.npy"), "level").timeline["pieces"][0] == 2
    assert melt(read("deep.npy", connectivity=8), "level").timeline["pieces"][0] == 1


def test_a_file_of_0_and_1_must_say_which_is_wall():
    Path("maze.txt").write_text("0 1 0\n0 0 0\n")
    with pytest.raises(ValueError, match="value=1"):
        read("maze.txt").route((0, 0), (0, 2))
    assert read("maze.txt", walls="value=1").route((0, 0), (0, 2)).cost == 4


def test_bad_files():
    with pytest.raises(FileNotFoundError, match="absent"):
        read("absent.map")
    with pytest.raises(FileNotFoundError, match="absent"):
        read("room.txt", costs="absent.csv")
    Path("ragged.txt").write_text("1 2 3\n4 5 6\n7 8\n")
    with pytest.raises(ValueError, match="line 3"):
        read("ragged.txt")
    with pytest.raises(ValueError, match="band"):
        read("dem.tif", band=3)
    with pytest.raises(ValueError, match="format"):
        read("room.txt", format="jpeg")
    Path("titled.csv").write_text("My heights\n1,2,3\n4,5,6\n")
    with pytest.warns(GridcleaveWarning):
        assert read("titled.csv").shape == (2, 3)


def test_queries_from_a_file():
    Path("queries.csv").write_text("from_row,from_col,to_row,to_col\n0,0,1,4\n0,2,0,0\n")
    answers = read("room.txt").routes("queries.csv", out="answers.csv")
    np.testing.assert_array_equal(answers.costs, [9, np.nan])
    assert len(Path("answers.csv").read_text().splitlines()) == 3


@pytest.mark.parametrize("place", ["file", "array"])
def test_saved_rasters_lie_on_the_map(place):
    georef = {"nodata": -1, "transform": TRANSFORM, "epsg": 32612}
    story = melt(read("dem.tif"), "level") if place == "file" else melt(HEIGHTS, "level", **georef)
    story.save("pieces.tif", at=5)
    with rasterio.open("pieces.tif") as file:
        assert (file.crs.to_epsg(), file.transform) == (32612, TRANSFORM)
        np.testing.assert_array_equal(file.read(1), story.pieces_at(5))


def test_saving_from_arrays():
    grid = Grid(walls=[[0, 1, 0], [0, 0, 0]])
    route = grid.route((0, 0), (0, 2), 1, out="route.npy", field="field.npy")
    assert np.load("route.npy").tolist() == [[1, 2, 1], [0, 0, 0]]
    np.testing.assert_array_equal(np.load("field.npy"), grid.field((0, 0), 1))
    cut = grid.cut((0, 0), (0, 2), nearest="source", out=[Path("cut.npy")])
    assert np.load("cut.npy").tolist() == [[1, 0, 0], [2, 0, 0]]
    for result in (route, cut, melt(HEIGHTS)):
        result.save("picture.png")
        assert result._repr_png_() == Path("picture.png").read_bytes()


def test_bad_outputs_are_refused_before_the_work():
    room, calls = read("room.txt"), []
    with pytest.raises(ValueError, match="gif"):
        room.route(out="route.gif", progress=calls.append)
    with pytest.raises(FileNotFoundError):
        room.cut(out="absent/cut.png", progress=calls.append)
    assert not calls


def test_an_input_is_never_overwritten():
    np.save("goal.npy", HEIGHTS == 9)
    before = {name: Path(name).read_bytes() for name in ("dem.tif", "goal.npy")}
    route = read("dem.tif").route((0, 0), "goal.npy")
    for name, content in before.items():
        with pytest.raises(ValueError, match="input"):
            route.save(name)
        assert Path(name).read_bytes() == content


@pytest.mark.skipif("GRIDCLEAVE" not in os.environ, reason="GRIDCLEAVE does not name the built command")
@pytest.mark.filterwarnings("ignore::gridcleave.GridcleaveWarning")
@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("route room.txt --breaches 1 --tradeoff", lambda: read("room.txt").route(breaches=1, tradeoff=True)),
        ("route dem.tif --from 0,0 --to value=7", lambda: read("dem.tif").route((0, 0), "value=7")),
        ("cut room.txt --proof --chokepoints", lambda: read("room.txt").cut(proof=True, chokepoints=True)),
        ("cut dem.tif --from 1,2 --to outside", lambda: read("dem.tif").cut((1, 2), "outside")),
        (
            "melt dem.tif --rule flood --from 1,1 --to 1,3",
            lambda: melt(read("dem.tif"), "flood", source=(1, 1), target=(1, 3)),
        ),
        (
            "route dem.tif --from 0,0 --to 2,4 --walk tobler --walls value=4 --span 2 --breaches 1",
            lambda: read("dem.tif", walk="tobler", walls="value=4").route((0, 0), (2, 4), 1, span=2),
        ),
        ("route room.txt --solid 2,2 --closest", lambda: read("room.txt", solid="2,2").route(closest=True)),
        (
            "cut dem.tif --protect 1,1:1,2 --to top --tradeoff",
            lambda: read("dem.tif").cut(target="top", protect="1,1:1,2", tradeoff=True),
        ),
        (
            "cut dem.tif --from left --to right --costs unit --price length",
            lambda: read("dem.tif", costs="unit").cut("left", "right", price="length"),
        ),
        (
            "melt dem.tif --rule flood --sites sites.csv --levels 0:8:2 --until 8",
            lambda: melt(read("dem.tif"), "flood", sites="sites.csv", levels="0:8:2", until=8),
        ),
        (
            "melt dem.tif --rule flood --sites sites.csv --to 1,1 --at 5",
            lambda: melt(read("dem.tif"), "flood", sites="sites.csv", target="1,1", at=5),
        ),
        ("network dem.tif --sites sites.csv", lambda: read("dem.tif").network("sites.csv")),
        (
            "cost-distance dem.tif --sites sites.csv --to-source --max-cost 4",
            lambda: read("dem.tif").cost_distance(sites="sites.csv", to_source=True, max_cost=4),
        ),
    ],
)
def test_the_command_gives_the_same_answers_and_files(words, call):
    lacks = {"network": ["tif", "npy"], "cost-distance": ["csv"]}.get(words.split()[0], [])
    lacks += ["csv"] if "--levels" in words else []  # which holds either the sites or the levels
    kinds = [kind for kind in ["png", "tif", "npy", "geojson", "csv"] if kind not in lacks]
    line = [os.environ["GRIDCLEAVE"], *words.split(), "--json", *(f"--out=theirs.{kind}" for kind in kinds)]
    theirs = json.loads(subprocess.run(line, capture_output=True, check=False).stdout)
    result = call()
    ours = fields(result)
    for link in ours.get("links", []):
        del link["path"]
    for row in ours.get("tradeoff") or []:
        for name in row.keys() & {"cells", "ring"}:
            del row[name]
    assert {name: ours[name] for name in theirs} == theirs
    for kind in kinds:
        result.save(f"ours.{kind}")
        assert Path(f"ours.{kind}").read_bytes() == Path(f"theirs.{kind}").read_bytes(), kind

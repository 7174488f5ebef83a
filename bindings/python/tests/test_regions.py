"""All the ways to name cells."""

from pathlib import Path

import numpy as np
import pytest

from gridcleave import Grid

GRID = Grid(costs=np.arange(1, 13).reshape(3, 4))
CORNER = np.zeros((3, 4), bool)
CORNER[2, 3] = True


def cells_of(region, grid=GRID):
    return np.argwhere(grid.field(region) == 0).tolist()


@pytest.mark.parametrize(
    "region",
    [
        [(0, 1), (2, 3)],
        [[2, 3], [0, 1], [0, 1]],
        {(0, 1), (2, 3)},
        np.array([[0, 1], [2, 3]], np.uint8),
        np.array([[0.0, 1.0], [2.0, 3.0]]),
        [np.array([0, 1]), (np.int16(2), np.uint64(3))],
        zip([0, 2], [1, 3], strict=True),
        "value=2,12",
        ["0,1", "xy:3,2"],
        [(0, 1), CORNER],
        ["0,1", [(2, 3)]],
        np.ma.array(CORNER | (np.arange(12).reshape(3, 4) < 2), mask=np.arange(12).reshape(3, 4) == 0),
    ],
)
def test_forms_of_one_region(region):
    assert cells_of(region) == [[0, 1], [2, 3]]


def test_a_path_is_a_file_whatever_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Path("top").open("wb") as file:
        np.save(file, CORNER)
    assert cells_of(Path("top")) == [[2, 3]]
    with pytest.raises(FileNotFoundError):
        cells_of(Path("absent.npy"))


def test_on_two_columns_numbers_are_cells_and_booleans_a_mask():
    grid = Grid(walls=[[0, 0], [0, 0]])
    assert cells_of([[0, 1], [1, 1]], grid) == [[0, 1], [1, 1]]
    assert cells_of([[True, False], [False, False]], grid) == [[0, 0]]
    assert Grid(walls=[[0, 1], [0, 0]], costs=[[1, 1], [1, 1]]).field((0, 0)).tolist() == [[0, np.inf], [1, 2]]


def test_walls_may_be_a_region_of_the_costs():
    assert Grid(costs=[[1, 9, 1]], walls="value>5").route((0, 0), (0, 2), 1).breached.tolist() == [[0, 1]]


def test_values_are_rounded_to_the_type_of_the_costs():
    assert cells_of("value=0.1", Grid(costs=np.array([[0.1, 0.2]], np.float32))) == [[0, 0]]


@pytest.mark.parametrize(
    ("region", "words"),
    [
        ((3, 0), "3,0"),
        ((0, -1), "0,-1"),
        ([(0, 0), (-2, 1)], "-2,1"),
        ((0.5, 1), "0.5"),
        ((np.nan, 1), "nan"),
        ((2**63, 0), "no cell"),
        ((2**70, 0), "no cell"),
        ((1, 2, 3), r"\(3,\)"),
        (5, "row, col"),
        (None, "needed"),
        (["top", None], "None"),
        ([], "no cell"),
        (np.zeros((3, 4), bool), "no cell"),
        (np.ones((4, 3), bool), "4×3.*3×4"),
        (np.nonzero(np.ones((3, 4))), "argwhere"),
        ("middle", "middle"),
    ],
)
def test_bad_regions_are_refused_by_name(region, words):
    with pytest.raises(ValueError, match=words) as raised:
        GRID.route((0, 0), region)
    assert "target" in str(raised.value)
    assert "--" not in str(raised.value)


def test_the_tuple_of_np_where_is_not_taken_for_two_cells():
    mask = np.zeros((9, 9), bool)
    mask[0, 7] = mask[1, 8] = True
    grid = Grid(walls=np.zeros((9, 9)))
    with pytest.raises(ValueError, match="argwhere"):
        grid.route(np.where(mask), (8, 8))
    assert grid.route(np.argwhere(mask), (8, 8)).path[0].tolist() == [1, 8]

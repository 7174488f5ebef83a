"""Every kind of array gives the same answer, and a bad one is refused by name."""

import tracemalloc

import numpy as np
import pytest
from plain import fields

from gridcleave import Grid, melt

NUMBERS = np.random.default_rng(1).integers(0, 10, (9, 13))
WALLS = NUMBERS == 3


def unaligned(array):
    view = np.zeros(array.size * 8 + 1, np.uint8)[1:].view(np.float64).reshape(array.shape)
    view[:] = array
    return view


FORMS = {
    **{code: lambda array, code=code: array.astype(code) for code in "bBhHiIlLqQefdg"},
    "big-endian int": lambda array: array.astype(">i4"),
    "big-endian float": lambda array: array.astype(">f8"),
    "fortran": np.asfortranarray,
    "strided": lambda array: np.repeat(np.repeat(array, 2, 0), 3, 1)[::2, ::3],
    "reversed": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "unaligned": unaligned,
    "read-only": lambda array: np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape),
    "lists": lambda array: array.tolist(),
    "rows": list,
    "objects": lambda array: array.astype(object),
    "unmasked": np.ma.array,
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_answers(form):
    plain, grid = Grid(walls=WALLS, costs=NUMBERS), Grid(walls=form(WALLS), costs=form(NUMBERS))
    source = np.zeros(NUMBERS.shape, bool)
    source[1:4, 0] = True
    np.testing.assert_array_equal(grid.field(form(source), breaches=1), plain.field(source, breaches=1))
    np.testing.assert_array_equal(grid.field(form(np.argwhere(source))), plain.field(source))
    assert fields(grid.cut("left", "right")) == fields(plain.cut("left", "right"))
    for rule in ("exposure", "flood", "level"):
        assert fields(melt(form(NUMBERS), rule)) == fields(melt(NUMBERS, rule))


@pytest.mark.parametrize(
    "arguments",
    [
        {"costs": np.ma.array([[1, -5, 1]], mask=[[0, 1, 0]])},
        {"costs": [np.ma.array([1, 1, 1], mask=[0, 1, 0])]},
        {"costs": [[1, np.nan, 1]]},
        {"costs": [[1, None, 1]]},
        {"costs": [[1, -9999, 1]], "nodata": -9999},
        {"costs": [[1, 1, 1]], "solid": (0, 1)},
        {"walls": np.ma.array([[0, 0, 0]], mask=[[0, 1, 0]])},
        {"walls": [[0, np.nan, 0]]},
        {"walls": [[0, 255, 0]], "nodata": 255},
        {"walls": np.ma.array([[0, 1, 0]], mask=[[0, 1, 0]]), "costs": [[1, 1, 1]]},
    ],
)
def test_missing_cells_are_solid(arguments):
    route = Grid(**arguments).route((0, 0), (0, 2), breaches="any")
    assert (route.status, route.cost, route.breaches_needed) == ("unreachable", None, None)


def test_a_mask_in_fortran_order_stays_on_its_cells():
    heights = np.ma.array(np.asfortranarray(NUMBERS), mask=np.asfortranarray(WALLS))
    np.testing.assert_array_equal(np.isnan(melt(heights, "level").loss), WALLS)


def test_costs_of_0_and_1_are_costs():
    assert Grid(costs=[[1, 0, 1, 1]]).route((0, 0), (0, 3)).cost == 2


def test_a_grid_does_not_follow_its_arrays():
    costs = np.array([[1, 2, 3]])
    grid = Grid(costs=costs)
    costs[:] = 7
    assert grid.route((0, 0), "value=3").cost == 5
    assert grid.values.tolist() == [[1, 2, 3]]


def test_plain_arrays_are_not_converted():
    costs, walls = np.ones((500, 500), np.int16), np.zeros((500, 500), bool)
    tracemalloc.start()
    Grid(walls=walls, costs=costs).route((0, 0), (0, 1))
    melt(costs)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < costs.size / 4


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({}, "walls.*costs"),
        ({"costs": [1, 2]}, r"costs.*\(2,\)"),
        ({"costs": np.ones((1, 2, 2))}, "costs.*band"),
        ({"costs": np.ones((0, 3))}, "no cells"),
        ({"costs": np.broadcast_to(1, (10**6, 10**6))}, "costs.*limit"),
        ({"costs": [[1, 2], [3]]}, "costs.*equal length"),
        ({"costs": [["a"]]}, "costs.*real numbers"),
        ({"costs": [[1j]]}, "costs.*complex"),
        ({"costs": [[1, 2], [-3, 4]]}, "1,0.*-3"),
        ({"costs": np.ones((2, 3)), "walls": np.zeros((3, 3), bool)}, "walls.*3×3.*2×3"),
        ({"costs": np.ones((3, 3)), "walls": np.zeros((3, 2), bool)}, "walls.*3×2.*3×3"),
        ({"walls": "border"}, "walls"),
        ({"walls": [[0]], "connectivity": 6}, "connectivity"),
        ({"walls": [[0]], "diagonal": 3}, "diagonal"),
        ({"walls": [[0]], "diagonal": "long"}, "diagonal"),
        ({"walls": [[0]], "charge": "exit"}, "charge"),
        ({"walls": [[0]], "units": "feet"}, "units"),
        ({"walls": [[0]], "transform": (1, 2)}, "transform"),
        ({"walls": [[0]], "epsg": 4326}, "transform"),
        ({"walls": [[0]], "threads": -1}, "threads"),
        ({"walls": [[0]], "max_memory": "lots"}, "max_memory"),
    ],
)
def test_bad_grids_are_refused_by_name(arguments, words):
    with pytest.raises(ValueError, match=words):
        Grid(**arguments)

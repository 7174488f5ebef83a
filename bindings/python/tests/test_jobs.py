"""The three jobs' options and answers, beside SciPy where it can say the same."""

import inspect

import numpy as np
import pytest
from scipy import ndimage

from gridcleave import Grid, GridcleaveWarning, melt

ISTHMUS = [[0, 0, 0, 0, 0], [0, 4, 2, 4, 0], [0, 0, 0, 0, 0]]


def test_a_route_and_its_fields():
    route = Grid(walls=[[0, 1, 0], [0, 0, 0]]).route((0, 0), (0, 2), breaches=1, tradeoff=True)
    assert (route.status, route.cost, route.steps, route.length) == ("found", 2, 2, 2)
    assert route.path.tolist() == [[0, 0], [0, 1], [0, 2]]
    assert route.breached.tolist() == [[0, 1]]
    assert route.tradeoff == [{"breaches": 0, "cost": 4}, {"breaches": 1, "cost": 2}]
    assert (route.tradeoff[0].breaches, route.tradeoff[0].cost) == (0, 4)
    assert route.rules["breaches"] == 1


def test_no_route_is_a_result():
    route = Grid(walls=[[0, 1, 1, 0]]).route((0, 0), (0, 3), breaches=1)
    assert (route.status, route.cost, route.breaches_needed, route.tradeoff) == ("unreachable", None, 2, None)
    assert route.path.shape == route.breached.shape == (0, 2)
    assert repr(route) == "<Route unreachable: needs 2 breaches>"


@pytest.mark.parametrize(("breaches", "cost"), [("any", 2), ("fewest", 4), (np.int8(1), 2), (10**30, 2), ("1", 2)])
def test_budgets(breaches, cost):
    assert Grid(walls=[[0, 1, 0], [0, 0, 0]]).route((0, 0), (0, 2), breaches).cost == cost


@pytest.mark.parametrize("breaches", [-1, 1.5, "many", []])
def test_bad_budgets(breaches):
    with pytest.raises(ValueError, match="breaches"):
        Grid(walls=[[0, 0]]).route((0, 0), (0, 1), breaches)


def test_movement_rules():
    def cost(**rules):
        return Grid(walls=[[0, 1], [0, 0]], costs=[[2, 1], [9, 4]], **rules).route((0, 0), (1, 1)).cost

    assert cost() == cost(connectivity="8-strict") == 13
    assert cost(connectivity=8) == pytest.approx(4 * 2**0.5)
    assert cost(connectivity="8", diagonal=2, charge="mean") == 6
    assert cost(connectivity=8, transform=(0, 30, 0, 0, 0, -40), units="map") == pytest.approx(200)


def test_many_routes_equal_single_ones():
    rng = np.random.default_rng(2)
    walls = rng.random((20, 30)) < 0.4
    grid = Grid(walls=walls, costs=rng.integers(1, 9, walls.shape))
    queries = rng.integers(0, 20, (60, 4))
    answers = grid.routes(queries, breaches=1)
    assert {answer.status for answer in answers} == {"found", "unreachable", "error"}
    for query, answer, cost in zip(queries, answers, answers.costs, strict=True):
        if walls[query[0], query[1]]:
            assert (answer.status, answer.cost, np.isnan(cost)) == ("error", None, True)
            assert answer.error
        else:
            single = grid.route(query[:2], query[2:], breaches=1)
            assert (answer.status, answer.cost) == (single.status, single.cost)
            assert cost == grid.field(query[:2], breaches=1)[query[2], query[3]]
    np.testing.assert_array_equal(grid.routes(queries.reshape(-1, 2, 2), 1).costs, answers.costs)
    assert [answer.cost for answer in answers[-2:]] == [answers[58].cost, answers[-1].cost]
    assert len(grid.routes([])) == 0
    with pytest.raises(ValueError, match="20,0"):
        grid.routes([[0, 0, 20, 0]])
    with pytest.raises(ValueError, match="queries"):
        grid.routes([[0, 0, 1]])


@pytest.mark.parametrize("seed", range(5))
def test_a_cut_seals_and_its_proof_adds_up(seed):
    rng = np.random.default_rng(seed)
    costs, walls = rng.integers(1, 9, (14, 17)), rng.random((14, 17)) < 0.1
    walls[6:8, 7:9] = False
    cut = Grid(walls=walls, costs=costs).cut("6,7:7,8", "outside", proof=True)
    assert cut.status == "cut"
    assert cut.cost == costs[tuple(cut.cells.T)].sum() == sum(path["amount"] for path in cut.proof)
    walls[tuple(cut.cells.T)] = True
    labels, _ = ndimage.label(~walls)
    np.testing.assert_array_equal(cut.inside_mask, labels == labels[6, 7])
    assert cut.inside == cut.inside_mask.sum() == cut.inside_mask[1:-1, 1:-1].sum()
    assert all(cut.inside_mask[tuple(path.path[0])] for path in cut.proof)


def test_cut_options_and_statuses():
    corridor = Grid(walls=np.zeros((1, 5)))
    assert corridor.cut("left", "right", nearest="source").cells.tolist() == [[0, 1]]
    assert corridor.cut("left", "right", "0,3", "target").cells.tolist() == [[0, 2]]
    assert corridor.cut("left", "right", chokepoints=True).chokepoints.tolist() == [[0, 1], [0, 2], [0, 3]]
    impossible = corridor.cut((0, 0), (0, 2), no_build=(0, 1))
    assert (impossible.status, impossible.cost, impossible.inside) == ("impossible", None, None)
    assert impossible.leak.tolist() == [[0, 0], [0, 1], [0, 2]]
    sealed = Grid(walls=[[0, 1, 0]]).cut("left", "right")
    assert (sealed.status, sealed.cost, sealed.inside, sealed.cells.shape) == ("sealed", 0, 1, (0, 2))
    assert sealed.proof is sealed.chokepoints is None
    with pytest.raises(ValueError, match="nearest"):
        corridor.cut("left", "right", nearest="middle")


def test_a_melt_and_its_fields():
    story = melt(ISTHMUS, source=(1, 1), target=(1, 3))
    assert (story.status, story.first_split) == ("splits", 1)
    assert (story.parted, story.neck, story.cause) == (1, (1, 2), "neck")
    assert story.timeline.dtype.names == ("time", "pieces", "area", "largest")
    assert story.timeline.tolist() == [(0, 1, 3, 3), (1, 2, 2, 1), (2, 0, 0, 0)]
    assert story.lineage.dtype.names == ("id", "parent", "born", "ended", "area", "cell", "neck")
    assert story.lineage[["id", "parent", "born", "ended", "area"]].tolist() == [
        (0, -1, 0, 1, 3),
        (1, 0, 1, 2, 1),
        (2, 0, 1, 2, 1),
    ]
    assert story.lineage["cell"].tolist() == [[1, 1], [1, 1], [1, 3]]
    assert story.lineage["neck"].tolist() == [[-1, -1], [1, 2], [1, 2]]
    assert (story.loss.dtype, story.loss[1].tolist()) == (np.float64, [0, 2, 1, 2, 0])


def test_land_that_holds():
    story = melt([[1, 1]])
    assert (story.status, story.first_split, story.parted, story.neck) == ("holds", None, None, None)
    assert story.lineage["ended"].tolist() == [np.inf]


@pytest.mark.parametrize("connectivity", [4, 8])
def test_pieces_equal_scipys_labels(connectivity):
    heights = np.random.default_rng(3).integers(-5, 9, (25, 31))
    story = melt(heights, "level", connectivity, start=-3, min_size=3)
    assert story.timeline["time"][0] == -3
    for time, pieces, area, largest in story.timeline:
        labels, _ = ndimage.label(heights > time, np.ones((3, 3)) if connectivity == 8 else None)
        sizes = np.bincount(labels.ravel())[1:]
        sizes = sizes[sizes >= 3]
        assert (pieces, area, largest) == (len(sizes), sizes.sum(), sizes.max(initial=0))
        assert sorted(np.bincount(story.pieces_at(time).ravel())[1:]) == sorted(sizes)


def test_a_flood_from_one_sea():
    assert melt([[1, 5, 2]], "flood", sea="left").loss.tolist() == [[1, 5, 5]]
    assert np.isnan(melt([[1, -9, 2]], "flood", nodata=-9).loss[0, 1])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"rule": "sun"}, "rule"),
        ({"start": -1}, "start"),
        ({"start": np.nan}, "start"),
        ({"min_size": 0}, "min_size"),
        ({"min_size": -1}, "min_size"),
        ({"min_size": 1.5}, "min_size"),
        ({"source": (1, 1)}, "target"),
        ({"sea": "left"}, "sea"),
        ({"source": (1, 1), "target": (7, 7)}, "7,7"),
    ],
)
def test_bad_melts_are_refused_by_name(arguments, words):
    with pytest.raises(ValueError, match=words):
        melt(ISTHMUS, **arguments)


def test_warnings_point_at_the_caller():
    with pytest.warns(GridcleaveWarning, match=r"\+1") as caught:
        Grid(walls=[[0, 0, 1]]).route((0, 0), (0, 2))
    assert caught[0].filename == __file__
    with pytest.warns(GridcleaveWarning, match="nodata") as caught:
        Grid(costs=[[1, 1, 1], [np.nan] * 3]).cut((0, 0), (0, 2))
    assert caught[0].filename == __file__
    assert "--" not in str(caught[0].message)


def test_exposure_has_no_time_before_year_0():
    with pytest.raises(ValueError, match="year 0"):
        melt([[0, 5]]).pieces_at(-1)
    assert melt([[-2, 5]], rule="level").pieces_at(-1).tolist() == [[0, 1]]


@pytest.mark.parametrize("keyword", list(inspect.signature(Grid.route).parameters)[3:])
def test_the_short_way_of_a_plain_route_drops_no_keyword(keyword):
    with pytest.raises((TypeError, ValueError)):
        Grid(walls=[[0, 0]]).route((0, 0), (0, 1), **{keyword: np.zeros(2)})


@pytest.mark.parametrize("sites", [None, [(3, 3), (20, 20)]])
def test_a_frame_holds_the_features_of_the_geojson(sites):
    geopandas, testing = pytest.importorskip("geopandas"), pytest.importorskip("pandas.testing")
    story = melt(np.random.default_rng(1).random((30, 30)), "level", sites=sites)
    expected = geopandas.GeoDataFrame.from_features(story.__geo_interface__["features"])
    testing.assert_frame_equal(story.to_geopandas(), expected)

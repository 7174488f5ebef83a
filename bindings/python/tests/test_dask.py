"""The Dask calls give what the calls in memory give, bit for bit, for any chunks."""

import os
import signal
import subprocess
import sys
from collections import Counter

import dask.array as da
import numpy as np
import pytest
from distributed import Client, LocalCluster

from gridcleave import Grid, melt
from gridcleave.dask import field, flood

pytestmark = pytest.mark.filterwarnings("ignore::gridcleave.GridcleaveWarning")
SEEDS = range(40 * int(os.environ.get("GRIDCLEAVE_SOAK", "1")))


def chunked(rng, array):
    """The array in chunks of random sizes, among them 0 and 1."""
    cuts = [np.sort(rng.integers(0, side + 1, rng.integers(0, 4))) for side in array.shape]
    chunks = [tuple(np.diff([0, *at, side]).tolist()) for at, side in zip(cuts, array.shape, strict=True)]
    return da.from_array(array, tuple(chunks), asarray=False)


def random_map(rng, low):
    shape = rng.integers(1, 20, 2)
    values = [
        lambda: rng.integers(low, 4, shape).astype(np.int16),
        lambda: np.full(shape, 0.1),
        lambda: rng.uniform(low, 9, shape).astype(np.float32),
        lambda: 10 ** rng.uniform(-9, 9, shape),
        lambda: np.where(rng.random(shape) < 0.1, np.inf, rng.integers(low, 900, shape)),
    ][rng.integers(5)]()
    gaps = rng.random(shape) < rng.choice([0, 0.1, 0.4])
    return np.ma.array(values, mask=gaps) if values.dtype.kind == "i" else np.where(gaps, np.nan, values)


def spiral(side):
    """A mask of one corridor that winds from the top left to the middle."""
    way, cell, step = np.zeros((side, side), bool), np.array([0, -2]), np.array([0, 1])
    for length in [side + 1, *np.repeat(np.arange(side - 1, 0, -2), 2)]:
        for _ in range(length):
            cell = cell + step
            way[tuple(np.maximum(cell, 0))] = True
        step = np.array([step[1], -step[0]])
    return way


def same(lazy, in_memory):
    """Both calls give the same array, or both refuse."""
    try:
        wanted = in_memory()
    except ValueError:
        with pytest.raises(ValueError, match="no cell"):
            lazy()
    else:
        np.testing.assert_array_equal(lazy().compute(), wanted, strict=True)


@pytest.mark.parametrize("seed", SEEDS)
def test_floods_of_random_maps(seed):
    rng = np.random.default_rng(seed)
    heights, connectivity = random_map(rng, -3), rng.choice(["4", "8", "8-strict"])
    sea = rng.random(heights.shape) < 0.05 if seed % 2 else None
    lazy_sea = chunked(rng, sea) if seed % 4 == 1 else sea
    start = rng.choice([0, 0, 0.1, -2.0])
    same(
        lambda: flood(chunked(rng, heights), connectivity, lazy_sea, start),
        lambda: melt(heights, "flood", connectivity, sea=sea, start=start).loss,
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_fields_of_random_maps(seed):
    rng = np.random.default_rng(seed)
    costs = random_map(rng, 0)
    rules = {"connectivity": rng.choice(["4", "8", "8-strict"]), "charge": rng.choice(["enter", "mean"])}
    mask = rng.random(costs.shape) < 0.02
    mask[tuple(rng.integers(costs.shape))] = True
    source = [mask, chunked(rng, mask), np.argwhere(mask).tolist()][seed % 3]
    same(lambda: field(chunked(rng, costs), source, **rules), lambda: Grid(costs=costs, **rules).field(mask))


@pytest.mark.parametrize("chunks", [(21, 11), (11, 11), (5, 8)])
def test_a_spiral_that_crosses_the_seams_many_times(chunks):
    way, rng = spiral(21), np.random.default_rng(0)
    costs, heights = np.where(way, rng.random(way.shape), np.nan), np.where(way, rng.random(way.shape), 9)
    wanted = Grid(costs=costs, connectivity=8, charge="mean").field((0, 0))
    assert wanted[10, 10] > 80
    np.testing.assert_array_equal(field(da.from_array(costs, chunks), (0, 0)), wanted)
    sea = np.arange(way.size).reshape(way.shape) == 0
    np.testing.assert_array_equal(flood(da.from_array(heights, chunks), sea=sea), melt(heights, "flood", sea=sea).loss)


def test_a_chunk_of_the_result_reads_only_its_own():
    reads = Counter()

    def make(block_id):
        reads[block_id] += 1
        return np.full((4, 4), 1.0 + sum(block_id))

    raster = da.map_blocks(make, chunks=((4,) * 3,) * 2, meta=np.empty((0, 0)))
    for result in (flood(raster), field(raster, (0, 0))):
        assert result.chunks == raster.chunks
        reads.clear()
        result.blocks[1, 2].compute()
        assert reads == {(1, 2): 1}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda ones: flood(ones[None]), "heights.*band"),
        (lambda ones: flood(ones[:0]), "no cells"),
        (lambda ones: flood(ones[ones[:, 0] > 0]), "compute_chunk_sizes"),
        (lambda ones: flood(ones, 6), "connectivity"),
        (lambda ones: flood(ones, sea=ones[1:] > 0), r"sea.*\(3, 6\).*\(4, 6\)"),
        (lambda ones: field(ones, (4, 0)), "source.*4,0.*rows 0 to 3"),
        (lambda ones: field(ones * np.inf, (0, 0)), "source.*finite"),
        (lambda ones: field(ones, "left"), "source.*mask"),
        (lambda ones: field(ones, (0, 0), charge="exit"), "charge"),
        (lambda ones: field(ones * 1j, (0, 0)), "complex"),
        (lambda ones: field(ones * [1, 1, 1, np.nan, 1, -2], (0, 0)), "chunk.*the map's [02],4.*0,1.*-2"),
    ],
)
def test_bad_input_is_refused_by_name(call, words):
    with pytest.raises(ValueError, match=words):
        call(da.ones((4, 6), chunks=2))


def test_without_dask_the_import_names_what_to_install():
    line = [sys.executable, "-c", "import sys; sys.modules['dask'] = None; import gridcleave.dask"]
    assert "pip install 'dask[array]'" in subprocess.run(line, capture_output=True, text=True, check=False).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="there is no SIGKILL")
def test_a_worker_that_dies_partway_changes_no_cell(tmp_path):
    values = np.random.default_rng(5).random((24, 24))

    def fatal_once(block, mark, block_id=None):
        if block_id == (1, 1) and not mark.exists():
            mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return block

    def raster(name):
        return da.from_array(values, 8).map_blocks(fatal_once, tmp_path / name, meta=np.empty((0, 0)))

    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster):
        costs = field(raster("field"), (0, 0))
        (tmp_path / "field").unlink()  # so that another dies in the last pass
        np.testing.assert_array_equal(costs, Grid(costs=values, connectivity=8, charge="mean").field((0, 0)))
        np.testing.assert_array_equal(flood(raster("flood")), melt(values, "flood").loss)
    assert {path.name for path in tmp_path.iterdir()} == {"field", "flood"}

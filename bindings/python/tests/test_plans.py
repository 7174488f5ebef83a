"""Barriers and floods as planners ask for them."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from plain import fields

from gridcleave import Grid, melt

pytestmark = pytest.mark.filterwarnings("ignore::gridcleave.GridcleaveWarning")
ROOM = Grid(costs=np.ones((7, 7)))
RIDGE = np.array([[9, 4, 7, 2, 8]])
TOWNS = {"west": (0, 0), "middle": (0, 2), "east": (0, 4)}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def twin(result):
    """The result after a pickle, which changes none of its fields and files."""
    other = pickle.loads(pickle.dumps(result))
    assert (fields(other), repr(other)) == (fields(result), repr(result))
    for kind in ("png", "geojson", "csv"):
        result.save(f"one.{kind}")
        other.save(f"other.{kind}")
        assert Path(f"one.{kind}").read_bytes() == Path(f"other.{kind}").read_bytes(), kind
    return other


def test_protected_cells_may_be_blocked():
    assert twin(ROOM.cut(target="outside", protect=(3, 3))).cells.tolist() == [[3, 3]]


def test_each_corner_of_the_tradeoff_is_best_under_its_reward():
    corners = twin(ROOM.cut((3, 3), "outside", tradeoff=True)).tradeoff
    assert (corners[0].cost, corners[-1].kept) == (4, 25)
    for corner in corners:
        for reward in (corner.reward, np.full((7, 7), corner.reward)):
            cut = twin(ROOM.cut((3, 3), "outside", reward=reward))
            assert (cut.cost, cut.kept, cut.earned) == pytest.approx(
                (corner.cost, corner.kept, cut.kept * corner.reward)
            )


def test_a_line_and_what_is_inside():
    cut = twin(Grid(costs=np.full((3, 3), 2)).cut("left", "right", price="length", inside="inside.npy"))
    assert (cut.cost, cut.length, repr(cut)) == (6, 3, "<Cut of length 3: cost 6, 3 inside>")
    assert sorted(cut.lines[0].tolist()) == [[-0.5, 1], [0, 1], [1, 1], [2, 1], [2.5, 1]]
    cut.save("again.npy", "inside")
    assert np.load("inside.npy").tolist() == np.load("again.npy").tolist() == cut.inside_mask.tolist()
    assert "no-build (0,1)" in twin(Grid(walls=[[0, 0, 0]]).cut("left", "right", (0, 1))).reason


def test_a_proof_can_be_read_a_path_at_a_time():
    cut = Grid(costs=np.random.default_rng(1).random((40, 170))).cut("top", "bottom", proof=True)
    assert sum(path.amount for path in cut.proof_paths()) == pytest.approx(cut.cost)
    assert "proof" not in vars(cut)
    # Of so many paths a picture shows a sample, so the pictures of the two may differ.
    assert fields(pickle.loads(pickle.dumps(cut))) == fields(cut)
    assert len(cut.proof) == sum(1 for _ in cut.proof_paths()) > 150
    with pytest.raises(ValueError, match="proof=True"):
        ROOM.cut("left", "right").proof_paths()


def test_levels_up_to_the_end():
    story = twin(melt(RIDGE, "level", levels="0:9:3", until=7))
    assert story.levels.dtype.names == ("time", "pieces", "area", "largest", "lost")
    assert story.levels.tolist() == [(0, 1, 5, 5, 0), (3, 2, 4, 3, 1), (6, 3, 3, 1, 2)]
    assert story.timeline["time"].max() == 7
    placed = twin(melt(RIDGE, "level", levels=np.array([3]), transform=(0, 1000, 0, 0, 0, -500)))
    assert placed.levels[["area_km2", "lost_km2"]].tolist() == [(2, 0.5)]
    assert (story.sites, story.pairs, story.isolation, story.depth, melt(RIDGE).levels) == (None,) * 5


def test_sites_part_from_each_other_or_from_a_target():
    story = twin(melt(RIDGE, "level", sites=TOWNS))
    assert story.sites == [{"name": "west", "lost": 9}, {"name": "middle", "lost": 7}, {"name": "east", "lost": 8}]
    for pair in story.pairs:
        alone = melt(RIDGE, "level", source=TOWNS[pair.source], target=TOWNS[pair["to"]])
        assert (pair.parted, pair.neck, pair.cause) == (alone.parted, alone.neck, alone.cause)
    story = twin(melt(RIDGE, "level", sites=TOWNS, target="left"))
    assert ([site.parted for site in story.sites], story.pairs) == ([9, 4, 2], None)


def test_isolation_and_depth():
    story = twin(melt(RIDGE, "level", target="left", at=5, isolation="isolation.npy", depth=True))
    assert story.isolation.tolist() == np.load("isolation.npy").tolist() == [[9, 4, 4, 2, 2]]
    story.save("depth.npy", layer="depth")
    assert story.depth.tolist() == np.load("depth.npy").tolist() == [[0, 1, 0, 3, 0]]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ROOM.cut("left", "right", price="area"), "price"),
        (lambda: ROOM.cut("left", "right", reward=-1), "reward"),
        (lambda: ROOM.cut("left", "right", reward=[[1]]), "reward.*1×1"),
        (lambda: ROOM.cut("left", "right", reward=1, tradeoff=True), "tradeoff"),
        (lambda: ROOM.cut("left", "right", inside="inside.csv"), "csv"),
        (lambda: melt(RIDGE, levels="0:1:0"), "levels.*step"),
        (lambda: melt(RIDGE, levels=[np.nan]), "levels"),
        (lambda: melt(RIDGE, levels=[[1]]), "levels"),
        (lambda: melt(RIDGE, isolation=True), "isolation.*target"),
        (lambda: melt(RIDGE, "level", depth=True), "depth.*at"),
        (lambda: melt(RIDGE).save("depth.npy", layer="depth"), "ask for it with depth"),
    ],
)
def test_bad_input_is_refused_by_name(call, words):
    with pytest.raises(ValueError, match=words) as raised:
        call()
    assert "--" not in str(raised.value)

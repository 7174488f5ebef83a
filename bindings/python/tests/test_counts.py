"""Weights, levels and zones as arrays, and a melt that puts off its tree."""

import pickle

import numpy as np

from gridcleave import Grid, melt


def test_zones_of_a_cost_distance_survive_a_pickle():
    zones, weights = np.array([[7, 7, 0, 8]]), np.ma.array([[10, 20, 30, 40]], mask=[[0, 1, 0, 0]])
    found = Grid(costs=[[2, 2, 2, 2]]).cost_distance((0, 0), levels=[2, 6], weights=weights, zones=zones)
    for answer in (found, pickle.loads(pickle.dumps(found))):
        assert (answer.weight, answer.levels["weight"].tolist()) == (80, [10, 80])
        rows = [(zone.name, zone.weight, [row["weight"] for row in zone.levels]) for zone in answer.zones]
        assert rows == [("7", 10, [10, 10]), ("8", 40, [0, 40])]


def test_what_a_melt_cuts_off_leaves_no_isolation_behind(tmp_path):
    story = melt([[9, 4, 7, 2, 5]], "level", levels=[3], target=(0, 0), weights="value * 10", out=tmp_path / "a.csv")
    assert story.levels[["cut_off", "weight_lost", "weight_cut_off"]].tolist() == [(1, 20, 50)]
    assert (tmp_path / "a.csv").read_text().splitlines()[1] == "3,2,4,3,1,1,20,50"
    assert story.isolation is None


def test_the_tree_does_not_follow_later_changes_to_the_heights():
    heights = np.array([[9.0, 4.0, 7.0]])
    story = melt(heights, "level")
    heights[:] = 1
    assert story.first_split == 4


def test_a_melt_wraps():
    assert melt([[5, 0, 0, 5]], "level", wrap="x").pieces_at(1).tolist() == [[1, 0, 0, 1]]


def test_a_table_of_no_levels_has_its_own_fields():
    assert Grid(costs=[[1, 2]]).cost_distance((0, 0), levels=[]).levels.dtype.names == ("cost", "reached")

"""Moving at any angle."""

import pickle

import numpy as np

from gridcleave import Grid


def test_routes_and_links_have_lines_that_survive_pickling():
    grid = pickle.loads(pickle.dumps(Grid(costs=np.ones((4, 5)), any_angle=True)))
    route = pickle.loads(pickle.dumps(grid.route((0, 0), (3, 4))))
    assert (route.cost, route.line.tolist()) == (5, [[0, 0], [3, 4]])
    (link,) = grid.network({"a": (0, 0), "b": (3, 4)}).links
    assert (link.cost, link.line) == (5, [(0, 0), (3, 4)])


def test_a_route_in_eight_directions_has_no_line():
    assert Grid(costs=np.ones((4, 5)), connectivity=8).route((0, 0), (3, 4)).line is None

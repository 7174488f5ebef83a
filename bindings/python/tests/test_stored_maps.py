"""Grids that 0.1.0 stored, with the fields that it gave, from inputs that are now read otherwise or refused."""

import pickle
from pathlib import Path

import numpy as np


def test_a_stored_map_is_read_as_it_was():
    stored = pickle.loads((Path(__file__).parent / "stored" / "readings-0.1.0.pickle").read_bytes())
    assert len(stored) == 7
    for name, (grid, field) in stored.items():
        np.testing.assert_allclose(grid.field((0, 0)), field, err_msg=name)

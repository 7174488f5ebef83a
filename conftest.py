"""Runs every documented example in an empty folder, as some write files."""

from pathlib import Path

import numpy as np
import pytest


@pytest.fixture(autouse=True)
def _examples_in_an_empty_folder(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
        if request.node.path.suffix == ".py":  # a docstring, which unlike a page of the manual shows no imports
            from gridcleave import Grid, melt

            request.getfixturevalue("doctest_namespace").update(Grid=Grid, melt=melt, np=np, Path=Path)

"""The package's own shape."""

import ast
import graphlib
import subprocess
import sys
from pathlib import Path

import gridcleave


def test_no_modules_import_each_other_even_for_types():
    package, needs = Path(gridcleave.__file__).parent, {}
    for path in [*package.rglob("*.py"), *package.rglob("*.pyi")]:
        imports = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.ImportFrom)]
        needs[path.with_suffix("")] = {
            path.parents[node.level - 1] / (node.module or name.name)
            for node in imports
            if node.level
            for name in node.names
        }
    order = list(graphlib.TopologicalSorter(needs).static_order())
    assert order.index(package / "_native") < order.index(package / "_grid") < order.index(package / "__init__")


def test_numpy_is_all_that_an_import_needs():
    heavy = {"dask", "geopandas", "pandas", "pyproj", "shapely", "xarray"}
    line = [sys.executable, "-c", "import sys, gridcleave; print(*sys.modules)"]
    assert not heavy & set(subprocess.run(line, capture_output=True, text=True, check=True).stdout.split())

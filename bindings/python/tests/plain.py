"""Results as the plain values of the command's JSON, so that `==` compares them."""

import numpy as np

from gridcleave import Routes

NAMES = """status cost steps length path breached tradeoff breaches_needed error cells inside leak proof chokepoints
    first_split parted neck cause timeline lineage rules breaches reached sites targets costs links lines kept earned
    levels pairs weight zones"""
NULLS = {"parent": -1, "ended": np.inf, "neck": [-1, -1]}


def plain(value):
    if isinstance(value, np.void):
        row = {name: value[name].tolist() for name in value.dtype.names}
        return {name: None if entry == NULLS.get(name) else entry for name, entry in row.items()}
    if isinstance(value, np.ndarray) and not value.dtype.names:
        return value.tolist()
    if isinstance(value, dict):
        return {name: plain(entry) for name, entry in value.items()}
    return list(map(plain, value)) if isinstance(value, np.ndarray | list | tuple) else value


def fields(result):
    if isinstance(result, Routes):
        return list(map(fields, result))
    found = {name: plain(getattr(result, name)) for name in NAMES.split() if hasattr(result, name)}
    found = {name: value for name, value in found.items() if not callable(value)}
    if getattr(result, "line", None) is not None:
        found["line"] = plain(result.line)
    if "costs" in found:
        found["costs"] = [[None if cost == np.inf else cost for cost in row] for row in found["costs"]]
    return found

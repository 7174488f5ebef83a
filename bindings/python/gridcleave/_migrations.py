"""Brings the state in an earlier release's pickle up to date, so that no other module knows an old form."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from . import _maps, _native
from ._arrays import as_values
from ._options import Limits
from ._regions import as_region
from ._stored_maps import restate

State: TypeAlias = dict[str, Any]


def migrate(kind: str, version: int, state: State) -> State:
    if version == 1 and kind in _FROM_VERSION_1:
        return _FROM_VERSION_1[kind](restate(_from_first_release(kind, state)))
    return state


def _rules_of_version_1(state: State) -> State:
    """The keywords that give a grid the rules that it had then, wherever a default has changed since."""
    names = ("connectivity", "diagonal", "charge", "units", "walk", "max_slope", "size")
    given = {name: state[name] for name in names if state[name] is not None}
    rules = {} if state["walk"] else {"units": "cells"}
    if state["map"]["transform"]:
        rules = {"units": "map", "wrap": "none"} | rules
    if state["map"]["format"] in ("geotiff", "asc") and (state["walls"] or state["solid"] or _has_inf(state)):
        rules["connectivity"] = "8-strict" if state["walls"] else "8"
    return rules | given


def _has_inf(state: State) -> bool:
    costs = state["map"]["values"] if isinstance(state["costs"], str | None) else state["costs"]
    return costs is not None and bool(np.isposinf(list(costs.values()) if isinstance(costs, dict) else costs).any())


def _surfaces(state: State) -> State:
    """Each had one rule: a word, a table or an array. Heights were in metres."""

    def rule(given: Any) -> tuple[str, Any]:
        if isinstance(given, str | dict):
            return ("text", given) if isinstance(given, str) else ("table", list(given.items()))
        nowhere = dict.fromkeys(["format", "nodata", "content", "transform", "missing"])
        return "filling", nowhere | {"nodata": np.nan, "shape": given.shape, "values": given}

    return {name: [rule(state[name])] for name in ("costs", "elevation", "hardness") if state[name] is not None}


def _grid(state: State) -> State:
    return _room(state | {"rules": _rules_of_version_1(state), "surfaces": _surfaces(state), "layers": []})


def _room(state: State) -> State:
    """In a Screeps room, rock could be breached unless it was named as solid, and a route could pass over exits."""
    if state["map"]["format"] != "screeps":
        return state
    room = _maps.from_state(state["map"])
    digits = room.values()[0]
    rock = digits % 2 == 1
    plain = _native.Map(room.shape, as_values(digits, "values"), "npy", None)
    solid = as_region(state["solid"] or None, "solid", room.shape)
    rock &= ~_native.Grid(plain, {"solid": solid, "walls": ["0,0"]}, Limits()).solid()
    changes = [(row, col, "wall", None) for row, col in np.argwhere(rock).tolist()]
    return state | {"rules": state["rules"] | {"through_exits": True}, "changes": changes}


def _from_first_release(kind: str, state: State) -> State:
    """The first release also wrote version 1, but without the keys of what came later."""
    later = """walk max_slope size elevation hardness max_memory threads source target site_cells reason length kept
        earned lines tradeoff protected until levels isolation depth"""
    others: State = {"of_heights": False, "sites": [], "pairs": [], "verdict": ""}
    state = dict.fromkeys(later.split()) | others | state
    if kind == "Route":
        state.setdefault("breaches", len(state["breached"]))
    if "map" in state:
        state["map"] = {"transform": None, "window": [], "axes": None, "unit": "m", "keeps_plane": True} | state["map"]
    return state


def _array(values: Any, dtype: Any = None) -> State | None:
    if values is None:
        return None
    array = np.asarray(values, dtype)
    content = array.astype(array.dtype.newbyteorder("<")).tobytes()
    return {"dtype": array.dtype.name, "shape": array.shape, "bytes": content}


def _shape(state: State) -> tuple[int, int]:
    rows, cols = state["grid"].shape if state.get("grid") else state["map"]["shape"]
    return rows, cols


def _result(state: State, job: str, answer: State) -> State:
    question = {name: _array(state[name]) for name in ("source", "target", "protected")}
    sites = [(name, _array(cells)) for name, cells in state["site_cells"] or ()]
    answer["question"] = question | {"shape": _shape(state), "sites": sites, "rules": list(state["rules"].items())}
    grid = state.get("grid")
    limits = (grid._limits if grid else Limits.from_state(state))._asdict()
    return {"answer": {job: answer}, "grid": grid, "map": state.get("map"), "inputs": list(state["inputs"])} | limits


def _route(state: State) -> State:
    if not state["grid"]:  # one of a batch without paths, which kept nothing of its map
        nowhere = dict.fromkeys(["format", "nodata", "content", "transform", "values"]) | {"shape": (1, 1)}
        state |= {"map": nowhere, "inputs": []}
    route = {name: state[name] for name in ("cost", "breaches_needed")}
    route |= {name: state[name] or 0 for name in ("steps", "length", "breaches")}
    route |= {name: state[name].tolist() for name in ("path", "breached")}
    route["is_partial"] = state["status"] == "partial"
    route["tradeoff"] = _rows(state["tradeoff"], "breaches", "cost")
    shown = {"path": True, "breaches": True, "breaches_needed": state["verdict"] != "within this budget"}
    answer = {"route": route, "length": route["length"], "shown": shown, "error": state["error"]}
    return _result(state, "route", answer)


def _routes(state: State) -> State:
    routes = [route._answer.stored()[0]["route"] for route in state["routes"]]
    queries = [
        {"from": ends[:2], "to": ends[2:], "route": None if one["error"] else one["route"], "length": one["length"]}
        for ends, one in zip(state["queries"].tolist(), routes, strict=True)
    ]
    seeks_budget = all(one["shown"]["breaches_needed"] for one in routes)
    shown = {"path": bool(state.get("grid")), "breaches": True, "breaches_needed": seeks_budget}
    rules = state["routes"][0].rules if routes else {}
    return _result(state | {"rules": rules}, "routes", {"queries": queries, "shown": shown})


def _cost_distance(state: State) -> State:
    rules = state["rules"]
    search = {"budget": None if rules["breaches"] == "any" else int(rules["breaches"]), "span": rules.get("span")}
    search |= {"to_source": "to_source" in rules, "max_cost": rules.get("max_cost")}
    rasters = {name: _array(state[name]) for name in ("costs", "allocation", "directions")}
    return _result(state, "cost_distance", rasters | {"search": search})


def _network(state: State) -> State:
    links = [
        {"from": one, "to": other, "route": {"cost": cost, "steps": max(len(path) - 1, 0), "path": path.tolist()}}
        for one, other, cost, _, path in state["links"]
    ]
    answer = {"costs": state["costs"].tolist(), "links": links, "corridor": _array(state["corridor"])}
    return _result(state, "network", answer | {"lengths": [link[3] for link in state["links"]]})


def _cut(state: State) -> State:
    inside = state["inside_cells"]
    if inside is not None and inside.dtype != bool:
        inside = np.zeros(_shape(state), bool)
        inside[tuple(state["inside_cells"].T)] = True
    answer = {name: state[name] for name in ("status", "cost", "reason", "kept", "earned")}
    answer |= {name: _array(state[name], np.int64) for name in ("cells", "leak", "chokepoints")}
    lines = state["lines"] and [(points.tolist(), length, cost) for points, length, cost in state["lines"]]
    tradeoff = state["tradeoff"] and [(*row, 0, [], []) for row in state["tradeoff"]]
    answer["lines"] = _rows(lines, "points", "length", "cost")
    answer["tradeoff"] = _rows(tradeoff, "cost", "kept", "reward", "inside", "cells", "ring")
    answer["proof"] = state["proof"] and [(amount, _array(path, np.int64)) for amount, path in state["proof"]]
    return _result(state, "cut", answer | {"inside": _array(inside)})


def _melt(state: State) -> State:
    def parting(row: Any) -> State | None:
        return None if row is None or row[0] is None else dict(zip(("time", "neck", "cause"), row, strict=True))

    findings = {
        "parting": parting((state["parted"], state["neck"], state["cause"])),
        "levels": _rows(state["levels"] or [], "time", "pieces", "area", "largest", "lost", "true_area", "true_lost"),
        "sites": [{"lost": lost, "parting": parting(row)} for lost, row in state["sites"]],
        "pairs": [{"from": one, "to": other, "parting": parting(row)} for one, other, row in state["pairs"]],
    }
    rules = state["rules"]
    melt = {"rule": rules["rule"], "connectivity": str(rules["connectivity"]), "min_size": int(rules["min_size"])}
    melt |= {"start": float(state["timeline"]["time"][0]), "until": state["until"], "wrap": "none"}
    melt["findings"] = findings
    melt |= {name: _array(state[name]) for name in ("loss", "isolation")}
    melt |= {name: _array(state[name].view(np.int64)) for name in ("timeline", "lineage")}
    answer = {"melt": melt, "at": state["at"], "depth": _array(state["depth"])}
    if state["levels"] is not None:
        levels = _rows(state["levels"], "time", "pieces", "area", "largest", "lost", "area_km2", "lost_km2")
        answer["counts"] = {"whole": {"name": "", "cells": state["loss"].size, "levels": levels}, "overlap": False}
    return _result(state, "melt", answer)


def _rows(rows: Any, *names: str) -> list[State] | None:
    return None if rows is None else [dict(zip(names, row, strict=True)) for row in rows]


_FROM_VERSION_1: dict[str, Callable[[State], State]] = {
    "Grid": _grid,
    "Route": _route,
    "Routes": _routes,
    "CostDistance": _cost_distance,
    "Network": _network,
    "Cut": _cut,
    "Melt": _melt,
}

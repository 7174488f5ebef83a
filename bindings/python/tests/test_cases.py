"""The tables of small cases, which tests/cases/README.md describes, with each flag as its keyword."""

import inspect
import re
import shlex
import shutil
import sys
import warnings
from pathlib import Path

import numpy as np
import pytest
from plain import fields

from gridcleave import Grid, GridcleaveWarning, melt, read

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

ROOT = Path(__file__).resolve().parents[3]
TABLES = ROOT / "tests" / "cases"
REAL_FILES = ROOT.parent / "shared" / "data"
CASES = {
    f"{path.stem}:{name}": case
    for path in sorted(TABLES.glob("*.toml"))
    for name, case in tomllib.loads(path.read_text("utf-8")).items()
    if case["args"].split()[0] not in ("info", "judge")
}
SWITCHES = {"tradeoff", "proof", "chokepoints", "closest", "to_source", "paths", "through_exits", "any_angle"}
REPEATED = {"source", "target", "walls", "solid", "no_build", "protect", "sea", "out", "costs"}
NUMBERS = {"band", "nodata", "diagonal", "max_slope", "size", "span", "max_cost", "reward", "threads"}
NUMBERS |= {"start", "min_size", "at", "until"}


def keyword(flag):
    return {"--from": "source", "--to": "target"}.get(flag, flag[2:].replace("-", "_"))


def parse(line, given):
    """The job, the maps and the keywords of a command line. `given` has what stands in for some of its words."""
    job, *rest = shlex.split(line)
    words, maps, options = iter(rest), [], {}
    for word in words:
        flag, joined, text = word.partition("=")
        if not word.startswith("--"):
            maps.append(given.get(word, word))
        elif (name := keyword(flag)) in SWITCHES:
            options[name] = True
        elif name not in ("json", "quiet"):
            text = text if joined else next(words)
            is_number = name in NUMBERS and re.fullmatch(r"-?([\d.]+(e[-+]?\d+)?|nan|inf)", text)
            value = float(text) if is_number else given.get(text, text)
            if name == "layer":
                layer, _, file = text.partition("=")
                options.setdefault("layers", {})[layer] = given.get(file, file)
            else:
                options[name] = [*options.get(name, []), value] if name in REPEATED else value
    if len(options.get("costs", [])) == 1:
        options["costs"] = options["costs"][0]
    return job, maps, options


def has_own_target(grid, name):
    return grid.format == "text" and re.search(b"[TH]", Path(name).read_bytes())


def answer(job, maps, options):
    """The answer as the command's JSON has it."""
    of_grid = inspect.signature(read).parameters.keys() - ({"elevation", "layers"} if job == "melt" else set())
    settings = {name: options.pop(name) for name in list(options) if name in of_grid}
    if isinstance(maps[0], np.ndarray) and settings.keys() <= {"walls", "solid", "nodata", "connectivity"}:
        grid = maps[0] if job == "melt" else Grid(costs=maps[0], **settings)
        options |= settings if job == "melt" else {}
    else:
        names = [f"map-{place}.npy" if isinstance(part, np.ndarray) else part for place, part in enumerate(maps)]
        for name, part in zip(names, maps, strict=True):
            if isinstance(part, np.ndarray):
                np.save(name, part)
        grid = read(names[0] if len(names) == 1 else names, **settings)
    if job == "melt":
        return fields(melt(grid, **options))
    if "queries" in options:
        routes = grid.routes(**options)
        ends = {"from": routes.queries[0, :2].tolist(), "to": routes.queries[0, 2:].tolist()}
        return fields(routes[0]) | ends
    if "field" in options and "target" not in options and not has_own_target(grid, maps[0]):
        costs = grid.field(out=options.pop("field"), **options)
        return {"status": "field", "reached": int(np.isfinite(costs).sum()), "rules": grid.rules}
    return fields(getattr(grid, job.replace("-", "_"))(**options))


def lay_out(case):
    """Writes the case's files, and gives what stands in for words of its command line."""
    name = str(REAL_FILES / case["data"]) if "data" in case else case.get("file", "map.txt")
    if "data" in case and not Path(name).exists():
        pytest.skip(f"{case['data']} is absent")
    if "map" in case:
        Path(name).write_bytes(case["map"].encode(case.get("encoding", "utf-8")))
    for file, text in case.get("files", {}).items():
        Path(file).write_bytes(text.encode())
    for file in case.get("inputs", []):
        shutil.copy(TABLES / "inputs" / file, file)
    arrays = {file: np.array(rows, np.float64) for file, rows in case.get("arrays", {}).items()}
    for file, array in arrays.items():
        np.save(file, array)  # for words such as FILE+1, in which no array can stand
    return {"MAP": name, **arrays}


def matches(wanted, found, tolerance):
    if isinstance(wanted, dict):
        return isinstance(found, dict) and all(
            key in found and matches(wanted[key], found[key], tolerance) for key in wanted
        )
    if isinstance(wanted, list):
        return (
            isinstance(found, list)
            and len(wanted) == len(found)
            and all(matches(*pair, tolerance) for pair in zip(wanted, found, strict=True))
        )
    if isinstance(wanted, float):
        return found == pytest.approx(wanted, rel=tolerance)
    return wanted == ("null" if found is None else found)


def says(text, words):
    """Whether the text has all of these words, with keywords for their flags."""

    def bare(phrase):
        return re.sub(r"""[\s"'`=:]+""", " ", phrase).lower().strip()

    wanted = [re.sub(r"^--[a-z-]+|(?<=[ `])--(?!to x)[a-z-]+", lambda flag: keyword(flag[0]), word) for word in words]
    return all(bare(word) in bare(text) for word in wanted)


def test_there_are_cases():
    assert len(CASES) > 80


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_every_case_has_its_known_answer(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    question = parse(case["args"], lay_out(case))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", GridcleaveWarning)
        try:
            found = answer(*question)
        except (ValueError, OSError) as error:
            if "error" not in case:
                raise
            assert says("\n".join([*(str(warning.message) for warning in caught), str(error)]), case["error"])
            return
    assert "json" in case or "stdout" in case, "it was not refused"
    assert matches(case.get("json", {}), found, case.get("tolerance", 1e-6)), found
    if "warning" in case:
        said = "\n".join(str(warning.message) for warning in caught)
        assert says(said, case["warning"])
        assert bool(said) == bool(case["warning"]), said

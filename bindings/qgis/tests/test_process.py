"""Each algorithm, run by qgis_process, gives the command's own answer."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from osgeo import gdal

EXAMPLES = Path(__file__).parents[3] / "examples"
# Debian's wrapper passes a flag that the program lacks.
PROGRAM = shutil.which("qgis_process.bin") or "qgis_process"

HEATH = "4=1,3=3,2=8,1=50,5=100"
# For each: the command, the same as parameters, and for each output its parameter, flag and extension.
RUNS = {
    "route": (
        "route valley.tif --walk tobler --from lonlat:-17.3489,40.5863 --to top --walls valley-wide-rivers.tif"
        " --breaches 2 --span 4",
        "MAP=valley.tif WALK=tobler FROM_POINT=-17.3489,40.5863[EPSG:4326] TO_TEXT=top"
        " WALLS_TEXT=valley-wide-rivers.tif BREACHES=2 SPAN=4",
        "SHAPES:out:geojson RASTER:out:tif TABLE:out:csv",
    ),
    "costdistance": (
        f"cost-distance heath.tif --costs {HEATH} --sites heath-cores.geojson --max-cost 4000.5 --any-angle",
        f"MAP=heath.tif COSTS_RULES={HEATH} SITES=heath-cores.geojson MAX_COST=4000.5 ANY_ANGLE=true",
        "RASTER:out:tif ALLOCATION:allocation:tif",
    ),
    "network": (
        f"network heath.tif --costs {HEATH} --sites heath-cores.geojson --id name --links tree",
        f"MAP=heath.tif COSTS_RULES={HEATH} SITES=heath-cores.geojson ID=name LINKS=tree",
        "SHAPES:out:geojson CORRIDOR:corridor:tif TABLE:out:csv",
    ),
    "cut": (
        f"cut heath.tif --costs {HEATH} --protect heath-cores.geojson --to outside --nearest source",
        f"MAP=heath.tif COSTS_RULES={HEATH} PROTECT=heath-cores.geojson TO_TEXT=outside NEAREST=source",
        "SHAPES:out:geojson RASTER:out:tif INSIDE:inside:tif",
    ),
    "melt": (
        "melt island.tif --rule flood --min-size 50 --levels 0:8:1 --at 3",
        "MAP=island.tif RULE=flood MIN_SIZE=50 LEVELS=0:8:1 AT=3",
        "RASTER:out:tif DEPTH:depth:tif TABLE:out:csv",
    ),
}


def run(*arguments):
    done = subprocess.run(arguments, cwd=EXAMPLES, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def content(path):
    if path.suffix != ".tif":
        return path.read_text()
    raster = gdal.Open(str(path))
    return raster.GetGeoTransform(), raster.ReadRaster()


@pytest.fixture(scope="module", autouse=True)
def _enabled():
    run(PROGRAM, "plugins", "enable", "gridcleave_processing")


@pytest.mark.parametrize("algorithm", RUNS)
def test_an_algorithm_gives_the_commands_answer(algorithm, tmp_path):
    command, parameters, outputs = (text.split() for text in RUNS[algorithm])
    pairs = []
    for name, flag, extension in (output.split(":") for output in outputs):
        pairs.append((tmp_path / f"{name}.{extension}", tmp_path / f"{name} of QGIS.{extension}"))
        command.append(f"--{flag}={pairs[-1][0]}")
        parameters.append(f"{name}={pairs[-1][1]}")
    summary = run("gridcleave", *command)
    report = json.loads(run(PROGRAM, "--json", "run", f"gridcleave:{algorithm}", "--", *parameters))
    assert report["results"]["SUMMARY"].splitlines()[0] == summary.splitlines()[0]
    for own, of_qgis in pairs:
        assert content(of_qgis) == content(own), own.name

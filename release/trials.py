"""Installs each piece of a release in an empty folder, and asks it a question. Each trial says what it did."""

import json
import os
import shutil
import sys
import venv
from pathlib import Path

from programs import EXE, ROOT, SCRIPTS, run

PYTHON = """
import gridcleave
print(gridcleave.__version__, gridcleave.Grid(costs=[[1, 5, 2]]).route((0, 0), (0, 2)).cost)
"""
JAVASCRIPT = """
const { Grid } = require("gridcleave");
console.log(String(new Grid({ rows: 1, cols: 3, costs: [1, 5, 2] }).route([0, 0], [0, 2]).cost));
"""
BROWSER = """
const [browser, page] = process.argv.slice(1);
require("playwright-core").chromium.launch({ executablePath: browser }).then(async (opened) => {
  const tab = await opened.newPage();
  await tab.goto(page);
  await tab.waitForFunction(() => /\\d/.test(document.getElementById("headline").textContent));
  await opened.close();
});
"""


def expect(found: object, wanted: object) -> None:
    """Exits unless they are the same."""
    if found != wanted:
        sys.exit(f"expected {wanted!r}, but got {found!r}")


def command(file: Path, version: str, folder: Path) -> str:
    """Unpacks the archive, and runs the command on an example from it."""
    shutil.unpack_archive(file, folder / "command")
    top = next((folder / "command").iterdir())
    binary = top / f"gridcleave{EXE}"
    expect(run(binary, "--version", folder=top).split(), ["gridcleave", version])
    expect(run(binary, "judge", "14923", "examples/14923.txt", folder=top).strip(), "14")
    answer = run(binary, "cut", "examples/fort.txt", "--to", "outside", "--json", "--out", "fort.png", folder=top)
    expect(json.loads(answer)["status"], "cut")
    expect("--breaches" in (top / "man" / "gridcleave-route.1").read_text("utf-8").replace("\\", ""), True)
    return "unpacked and run"


def wheel(file: Path, version: str, folder: Path) -> str:
    """Installs the wheel in a new environment."""
    venv.create(folder / "python", with_pip=True)
    python = folder / "python" / SCRIPTS / "python"
    run(python, "-m", "pip", "install", "--quiet", "--only-binary", ":all:", file, folder=folder)
    expect(run(python, "-c", PYTHON, folder=folder).split(), [version, "7.0"])
    return "installed and run"


def tarball(file: Path, _version: str, folder: Path) -> str:
    """Installs the tarball in a new project."""
    (folder / "package.json").write_text("{}")
    run("npm", "install", "--offline", "--no-audit", "--no-fund", file, folder=folder)
    expect(run("node", "--eval", JAVASCRIPT, folder=folder).strip(), "7")
    return "installed and run"


def playground(file: Path, _version: str, folder: Path) -> str:
    """Opens a copy of the page, and waits for its first answer."""
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    browser = next(filter(None, map(shutil.which, names)), None)
    if not browser:
        return "NOT TRIED, as there is no Chromium"
    page = Path(shutil.copy(file, folder))
    run("node", "--eval", BROWSER, browser, page.as_uri(), folder=ROOT / "bindings" / "js")
    return "opened in Chromium"


def plugin(file: Path, _version: str, folder: Path) -> str:
    """Installs the zip in a new QGIS profile, and runs a route with the command of the archive."""
    process = shutil.which("qgis_process.bin") or shutil.which("qgis_process")
    if not process:
        return "NOT TRIED, as there is no QGIS"
    shutil.unpack_archive(file, folder / "qgis" / "profiles" / "default" / "python" / "plugins")
    top = next((folder / "command").iterdir())
    variables = {
        "PATH": os.pathsep.join([str(top), os.defpath]),
        "QGIS_CUSTOM_CONFIG_PATH": str(folder / "qgis"),
        "QT_QPA_PLATFORM": "offscreen",
    }
    run(process, "plugins", "enable", "gridcleave_processing", folder=top, **variables)
    question = ["MAP=examples/valley.tif", "FROM_TEXT=0,0", "TO_TEXT=0,20", "TABLE=way.csv"]
    run(process, "run", "gridcleave:route", "--", *question, folder=top, **variables)
    expect((top / "way.csv").read_text("utf-8").splitlines()[-1].startswith("0,20,"), True)
    return "installed in QGIS and run"

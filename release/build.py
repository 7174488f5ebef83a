"""Builds everything that a release ships into dist/, and then installs and tries each piece outside the checkout."""

import argparse
import json
import os
import shutil
import sys
import tempfile
import venv
from collections.abc import Callable
from pathlib import Path

import trials
from programs import EXE, ROOT, SCRIPTS, run

DIST = ROOT / "dist"
LICENCES = [ROOT / "LICENSE-APACHE", ROOT / "LICENSE-MIT"]
COMPLETIONS = {
    "bash": "gridcleave.bash",
    "elvish": "gridcleave.elv",
    "fish": "gridcleave.fish",
    "powershell": "_gridcleave.ps1",
    "zsh": "_gridcleave",
}
PLUGIN = ROOT / "bindings" / "qgis" / "gridcleave_processing"


def archive(folder: Path, name: str, kind: str) -> Path:
    """Packs a folder into dist/, with the licences."""
    for licence in LICENCES:
        shutil.copy(licence, folder)
    return Path(shutil.make_archive(str(DIST / name), kind, folder.parent, folder.name))


def command(version: str, target: Path, scratch: Path) -> Path:
    """The command, with its man pages, completions, manual and example maps."""
    run("cargo", "build", "--release", "--locked", "--package", "gridcleave-cli")
    host = run("rustc", "--print", "host-tuple").strip()
    folder = scratch / f"gridcleave-{version}-{host}"
    for part in ("docs", "examples"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    for file in (target / "release" / f"gridcleave{EXE}", ROOT / "README.md", ROOT / "CHANGELOG.md"):
        shutil.copy(file, folder)
    binary = folder / f"gridcleave{EXE}"
    run(binary, "man", folder / "man")
    (folder / "completions").mkdir()
    for shell, name in COMPLETIONS.items():
        (folder / "completions" / name).write_text(run(binary, "completions", shell), "utf-8", newline="\n")
    return archive(folder, folder.name, "zip" if os.name == "nt" else "gztar")


def wheel(version: str, _target: Path, scratch: Path) -> Path:
    """One wheel for every Python that the package supports."""
    venv.create(scratch / "tools", with_pip=True)
    run(scratch / "tools" / SCRIPTS / "python", "-m", "pip", "install", "--quiet", "maturin>=1.9,<2")
    run(scratch / "tools" / SCRIPTS / "maturin", "build", "--release", "--locked", "--out", DIST)
    return next(DIST.glob(f"gridcleave-{version}-*-abi3-*.whl"))


def tarball(version: str, _target: Path, _scratch: Path) -> Path:
    """The npm package. Packing it builds it."""
    run("npm", "pack", "--silent", "--pack-destination", DIST, folder=ROOT / "bindings" / "js")
    return DIST / f"gridcleave-{version}.tgz"


def playground(version: str, _target: Path, _scratch: Path) -> Path:
    """The page that was built with the npm package."""
    page = ROOT / "bindings" / "js" / "dist" / "playground.html"
    return Path(shutil.copy(page, DIST / f"gridcleave-playground-{version}.html"))


def plugin(version: str, _target: Path, scratch: Path) -> Path:
    """The plugin, as QGIS installs it from a zip."""
    folder = shutil.copytree(PLUGIN, scratch / PLUGIN.name, ignore=shutil.ignore_patterns("__pycache__"))
    return archive(folder, f"gridcleave-qgis-{version}", "zip")


# The plugin's trial runs the command that was unpacked before it.
PIECES: list[tuple[Callable[[str, Path, Path], Path], Callable[[Path, str, Path], str]]] = [
    (command, trials.command),
    (wheel, trials.wheel),
    (tarball, trials.tarball),
    (playground, trials.playground),
    (plugin, trials.plugin),
]


def check_versions(version: str, tag: str | None) -> None:
    """Exits unless every file that states the version agrees with Cargo.toml."""
    statements = {
        ROOT / "bindings" / "js" / "package.json": f'"version": "{version}"',
        PLUGIN / "metadata.txt": f"version={version}",
        ROOT / "CHANGELOG.md": f"## {version}",
    }
    for file, statement in statements.items():
        if statement not in file.read_text("utf-8"):
            sys.exit(f"{file.relative_to(ROOT)} lacks {statement}, which Cargo.toml gives")
    if tag not in (None, f"v{version}"):
        sys.exit(f"the tag is {tag}, but Cargo.toml gives {version}")


def main() -> None:
    """Prints a line for each piece: its file, its size, and how it was tried."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tag", help="fail unless this is the version's tag")
    tag = parser.parse_args().tag
    workspace = json.loads(run("cargo", "metadata", "--no-deps", "--format-version", "1"))
    version = next(package["version"] for package in workspace["packages"] if package["name"] == "gridcleave")
    check_versions(version, tag)
    shutil.rmtree(DIST, ignore_errors=True)
    DIST.mkdir()
    with tempfile.TemporaryDirectory() as building, tempfile.TemporaryDirectory() as trying:
        for build, trial in PIECES:
            file = build(version, Path(workspace["target_directory"]), Path(building))
            print(f"{file.name}, {file.stat().st_size:,} bytes: {trial(file, version, Path(trying))}", flush=True)


if __name__ == "__main__":
    main()

"""Runs other programs, on any system."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
EXE = ".exe" if os.name == "nt" else ""
SCRIPTS = "Scripts" if os.name == "nt" else "bin"


def run(program: str | Path, *arguments: str | Path, folder: Path = ROOT, **variables: str) -> str:
    """What a program prints. A failure ends the script."""
    # Windows finds npm.cmd only so.
    words = [shutil.which(program) or str(program), *map(str, arguments)]
    ended = subprocess.run(
        words, cwd=folder, env=os.environ | variables, stdout=subprocess.PIPE, encoding="utf-8", check=False
    )
    if ended.returncode:
        sys.exit(f"{ended.stdout}{' '.join(words)} exited with status {ended.returncode}")
    return ended.stdout

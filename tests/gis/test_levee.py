"""The manual's levee, which its script checks by flooding the map again."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_the_levee_keeps_the_town_dry_as_the_manual_shows():
    printed = subprocess.run(
        [sys.executable, ROOT / "examples/levee.py"], capture_output=True, text=True, check=True
    ).stdout
    assert "With it, 0 of" in printed
    assert "Without it, 0 of" not in printed
    assert printed in (ROOT / "docs/cut.md").read_text(encoding="utf-8")

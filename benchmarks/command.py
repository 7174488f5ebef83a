"""Runs a workload through the gridcleave command, and measures the whole process.

Memory is measured on the command, reading .npy files, because an interpreter would swamp it. The measuring is left
to the system's `time`: a child of this process would inherit this process's peak.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

TARGET = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).resolve().parents[1] / "target"))
BINARY = TARGET / "release" / "gridcleave"
UNITS = {"bytes": 1, "KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30}


class RefusedError(Exception):
    """The command ended without an answer; the text is its message."""


@dataclass(frozen=True)
class Job:
    """A command line. An array among the flags becomes a file."""

    name: str
    values: np.ndarray
    flags: Mapping[str, object]


@dataclass(frozen=True)
class Usage:
    """What one process took, from its start to its exit."""

    seconds: float
    peak_bytes: int


class Command:
    """A job whose files are in a folder of their own, until its `with` block ends. It keeps none of the arrays."""

    def __init__(self, job: Job, binary: Path) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="gridcleave-"))
        self.words = [str(binary.resolve()), job.name, "map.npy"]
        np.save(self.folder / "map.npy", job.values)
        for flag, value in job.flags.items():
            if value is True:
                self.words.append(f"--{flag}")
            elif not isinstance(value, np.ndarray):
                self.words += [f"--{flag}", str(value)]
            elif value.any():
                np.save(self.folder / f"{flag}.npy", value)
                self.words += [f"--{flag}", f"{flag}.npy"]

    def __enter__(self) -> "Command":
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self.folder)

    def run(self, *more: str) -> Usage:
        """Runs it once."""
        report = self.folder / "usage.txt"
        style, unit = (["-l"], 1) if sys.platform == "darwin" else (["-f", "%M maximum resident"], 1024)
        line = ["/usr/bin/time", *style, "-o", str(report), *self.words, *more]
        began = time.perf_counter()
        done = subprocess.run(line, cwd=self.folder, capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - began
        peak = re.search(r"(\d+) +maximum resident", report.read_text())
        if done.returncode != 0 or peak is None:
            raise RefusedError(done.stderr.strip() or f"exit status {done.returncode}")
        return Usage(seconds, int(peak[1]) * unit)

    def estimate(self, limit: int) -> int | None:
        """The command's greatest estimate of its memory above `limit`, found by raising the limit until it runs."""
        estimate = None
        while True:
            try:
                self.run("--max-memory", str(limit))
            except RefusedError as refusal:
                needed = re.search(r"about ([\d.]+) (bytes|KiB|MiB|GiB)", str(refusal))
                if needed is None and "outgrew" not in str(refusal):
                    raise
                estimate = round(float(needed[1]) * UNITS[needed[2]]) if needed else limit
                limit = round(1.06 * max(limit, estimate))  # the message rounds to a tenth of its unit
            else:
                return estimate

"""Runs the command, and passes on what it says."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from typing import IO

from processing.core.ProcessingConfig import ProcessingConfig
from qgis.core import QgsProcessingException, QgsProcessingFeedback

SETTING = "GRIDCLEAVE_COMMAND"
SETTING_LABEL = "The gridcleave command, if it is not on the path"

# The exit status of an answer that there is no route, or no possible cut.
NO_WAY = 1


def find() -> str:
    named = ProcessingConfig.getSetting(SETTING) or "gridcleave"
    found = shutil.which(named)
    if found is None:
        raise QgsProcessingException(
            f'The command "{named}" was not found. Install gridcleave, and then put it on the path, or name its file '
            "in Settings > Options > Processing > Providers > gridcleave."
        )
    return found


def listen(stream: IO[str] | None, feedback: QgsProcessingFeedback) -> str:
    """Passes on progress and warnings as they come. Gives the error, which is all from its first line on."""
    error: list[str] = []
    for line in stream or ():
        if error or line.startswith("error:"):
            error.append(line)
        elif line.startswith("progress:"):
            feedback.setProgress(float(line.split()[1]))
        else:
            feedback.pushWarning(line.rstrip())
    return "".join(error).strip()


def run(arguments: list[str], folder: str | None, feedback: QgsProcessingFeedback) -> str | None:
    """Gives the summary, or None if the user cancelled. Relative paths start from `folder`."""
    command = [find(), *arguments]
    feedback.pushCommandInfo(shlex.join(command))
    process = subprocess.Popen(
        command,
        cwd=folder,
        env={**os.environ, "GRIDCLEAVE_PROGRESS": "1", "NO_COLOR": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    with process, ThreadPoolExecutor() as readers:
        printed = readers.submit("".join, process.stdout or ())
        error = readers.submit(listen, process.stderr, feedback)
        while wait([printed, error], timeout=0.1).not_done:
            if feedback.isCanceled():
                process.kill()
    if feedback.isCanceled():
        return None
    if process.returncode not in (0, NO_WAY):
        raise QgsProcessingException(error.result() or f"gridcleave stopped with status {process.returncode}.")
    summary = printed.result().strip()
    tell = feedback.pushWarning if process.returncode == NO_WAY else feedback.pushConsoleInfo
    for line in summary.splitlines():
        # The log is HTML, in which a table's blanks would collapse.
        tell(line.replace("  ", "\N{NO-BREAK SPACE}" * 2))
    return summary

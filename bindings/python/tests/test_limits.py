"""Ctrl-C during a save, and a cap on the address space."""

import _thread
import os
import signal
import subprocess
import sys
import threading
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from gridcleave import Grid, melt


@pytest.fixture
def old_file(tmp_path):
    """A file that must outlast the test unchanged, and alone."""
    path = tmp_path / "answer.asc"
    path.write_text("old")
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield path
    signal.signal(signal.SIGINT, before)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_ctrl_c_stops_a_save_partway(old_file):
    story = melt(np.broadcast_to(np.pi + np.arange(2000), (2000, 2000)), "level")
    ended, sizes = threading.Event(), []

    def interrupt_the_writing():
        while not ended.wait(0.001):
            try:
                size = sum(path.stat().st_size for path in old_file.parent.iterdir() if path != old_file)
            except FileNotFoundError:
                continue
            if size and not sizes:
                _thread.interrupt_main()
            sizes.extend([size] if size else [])

    watcher = threading.Thread(target=interrupt_the_writing)
    watcher.start()
    with pytest.raises(KeyboardInterrupt):
        try:
            story.save(old_file)
        finally:
            ended.set()
            watcher.join()
    assert max(sizes) < 16 * story.loss.size, "the whole file was written"


def test_ctrl_c_stops_a_save_that_is_over_in_a_moment(old_file):
    route = Grid(walls=[[0, 0]]).route((0, 0), (0, 1))
    write = partial(route._answer.save, old_file, None, None)
    with pytest.raises(KeyboardInterrupt):
        # No Python code runs between the two, so only the writer can notice the signal.
        list(map(partial.__call__, [partial(_thread.interrupt_main), write]))


@pytest.mark.skipif(sys.platform != "linux", reason="the cap is Linux's")
def test_no_cap_on_the_address_space_ends_the_process(tmp_path):
    line = [sys.executable, Path(__file__).with_name("capped.py")]
    # Otherwise freed memory stays within the process, where the next job finds it whatever the cap.
    tunings = {"MALLOC_MMAP_THRESHOLD_": "65536"}
    done = subprocess.run(line, capture_output=True, text=True, cwd=tmp_path, env=os.environ | tunings, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count("refused, then done") > 10

"""The whole process keeps to --max-memory, whether its job ends or is refused."""

import json
import shlex
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from scipy import ndimage

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's account of memory")
MIB, SIDE = 1 << 20, 1024

# A small parent, since a child's peak starts at its parent's size. The cap is the kernel's, on the heap.
LAUNCH = """
import os, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (int(sys.argv[1]),) * 2)
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], {}, file_actions=quiet), 0)
print(os.waitstatus_to_exitcode(status), usage.ru_maxrss * 1024)
"""


def disc(rng):
    ring = rng.uniform(170, SIDE - 170) * (1 + 1j) + 166 * np.exp(2j * np.pi * (np.arange(33) % 32) / 32)
    return np.column_stack([ring.real, ring.imag]).tolist()


def features(kind, shapes):
    features = [{"type": "Feature", "geometry": {"type": kind, "coordinates": shape}} for shape in shapes]
    return json.dumps({"type": "FeatureCollection", "features": features})


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("maps"), np.random.default_rng(1)
    relief = ndimage.gaussian_filter(rng.random((SIDE, SIDE)), 3)
    relief = (relief - relief.min()) / np.ptp(relief)
    walls = rng.random(relief.shape) < 0.3
    walls[:3, :3] = False
    np.save(folder / "cover.npy", (2 + 40 * relief).astype(np.uint8) // 5 * 5 + 1)
    np.save(folder / "heights.npy", 100 * relief)
    np.save(folder / "walls.npy", walls)
    (folder / "sites.csv").write_text("row,col\n0,0\n900,100\n")
    np.save(folder / "labels.npy", rng.integers(0, 501, relief.shape, np.uint16))
    points = rng.permutation(SIDE * SIDE)[:1000]
    np.savetxt(folder / "points.csv", np.column_stack(divmod(points, SIDE)), "%d", ",", header="row,col", comments="")
    (folder / "discs.geojson").write_text(features("Polygon", [[disc(rng)] for _ in range(200)]))
    (folder / "lines.geojson").write_text(features("LineString", rng.uniform(0, SIDE, (2000, 2, 2)).tolist()))
    (folder / "tiny.txt").write_text("S.T")
    return folder


def run(binary, folder, words, limit):
    line = [sys.executable, "-S", "-c", LAUNCH, str(2 * limit + 16 * MIB), binary, *shlex.split(words)]
    done = subprocess.run([*line, "--max-memory", str(limit)], cwd=folder, capture_output=True, text=True, check=True)
    status, peak = map(int, done.stdout.split())
    assert status in (0, 2), done.stderr
    assert status == 0 or "--max-memory" in done.stderr
    assert "breach" not in done.stderr or "--walls" in words
    return status == 0, peak


@pytest.mark.parametrize(
    "words",
    [
        "cost-distance cover.npy --from value=21 --out field.tif",
        "route cover.npy --from 0,0 --to value>20",
        "route cover.npy --costs 21=0.1,*=2.3 --from 0,0 --to 1000,1000",
        "route heights.npy --walk tobler --from 0,0 --to 1000,1000",
        "route cover.npy --walls walls.npy --from 0,0 --to 300,300+3 --breaches 100 --tradeoff",
        "network cover.npy --sites sites.csv --corridor corridor.npy",
        "cut cover.npy --from 300,300+30 --from 400,420+30 --to border --inside inside.geojson",
        "melt heights.npy --rule flood --at 50 --out melt.geojson",
        "cost-distance cover.npy --sites discs.geojson --allocation sites.npy",
        "cost-distance cover.npy --sites lines.geojson",
        "cost-distance cover.npy --sites labels.npy",
        "melt heights.npy --rule level --sites points.csv",
        "route cover.npy --from 0,0 --to 1000,1000 --out route.png",
    ],
)
def test_the_peak_stays_near_the_limit(binary, folder, words):
    # The 8 MiB hold the program itself, of which a build for debugging is larger.
    allowance = max(8 * MIB, run(binary, folder, "route tiny.txt", 64 * MIB)[1] + 4 * MIB)
    limit, has_answered = 3 * MIB, False
    while not has_answered:
        has_answered, peak = run(binary, folder, words, limit)
        assert peak <= 1.25 * limit + allowance, limit
        limit += limit // 3
    assert limit > 10 * MIB


def test_no_cap_on_the_address_space_aborts_the_command(binary, folder):
    """The limit is too wide to refuse anything, so it is the system that does."""
    words = [binary, "melt", "heights.npy", "--rule", "level", "--sites", "labels.npy", "--max-memory", "9G"]
    runs = (["sh", "-c", f'ulimit -v {cap << 10}; exec "$@"', "sh", *words] for cap in range(80, 600, 16))
    for line in runs:
        done = subprocess.run(line, cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode == 0:
            return
        assert done.returncode == 2 and "ulimit -v" in done.stderr, done.stderr
    pytest.fail("it never fitted")


def test_ctrl_c_during_a_write_leaves_no_draft(binary, folder, tmp_path):
    (tmp_path / "old.asc").write_text("old")
    line = [binary, "info", folder / "heights.npy", "--out", "new.npy", "--out", "old.asc"]
    with subprocess.Popen(line, cwd=tmp_path, stdout=subprocess.DEVNULL) as command:
        while sum(path.suffix == ".part" for path in tmp_path.iterdir()) < 2:
            assert command.poll() is None
            time.sleep(0.001)
        command.send_signal(signal.SIGINT)
    assert command.returncode == -signal.SIGINT
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_queries_are_answered_as_a_stream(binary, folder):
    (folder / "queries.csv").write_text("0,0,0,1\n0,2,0,1\n" * 150_000)
    has_answered, _ = run(binary, folder, "route tiny.txt --queries queries.csv --out answers.csv", 40 * MIB)
    lines = (folder / "answers.csv").read_text().splitlines()
    assert (has_answered, len(lines), lines[-1]) == (True, 300_001, "0,2,0,1,found,1,1,1,0,")

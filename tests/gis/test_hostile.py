"""Files that are cut off, garbled or made to do harm end in a message, under a cap on memory and time."""

import gzip
import io
import struct
import sys
import zipfile
import zlib

import numpy as np
import pytest

resource = pytest.importorskip("resource")
SIDE = 40_000


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))


def tiff(rows, cols, compression, strip):
    tags = {256: cols, 257: rows, 258: 8, 259: compression, 273: 8, 279: len(strip)}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    return b"II*\0" + struct.pack("<I", 8 + len(strip)) + strip + struct.pack("<H", len(tags)) + entries + bytes(4)


def png(side, stream):
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0), b"IDAT" + stream, b"IEND"]
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def npy(side):
    header = f"{{'descr': '<f8', 'fortran_order': False, 'shape': ({side}, {side}), }}\n".encode()
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + bytes(64)


@pytest.fixture(scope="module")
def bomb():
    """A zlib stream of 2 MB that holds 2 GiB of zeros, and no end."""
    packer = zlib.compressobj(9)
    first, again = (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + again * 2047


LIARS = {
    **{f"tiff {code}": tiff(SIDE, SIDE, code, zlib.compress(bytes(99))) for code in (1, 5, 8, 32773, 50000)},
    "png": png(SIDE, zlib.compress(bytes(99))),
    "npy": npy(SIDE),
    "raw pgm": b"P5 %d %d 255 abc" % (SIDE, SIDE),
    "plain pgm": b"P2 %d %d 255 1 2 3" % (SIDE, SIDE),
    "asc": b"ncols %d\nnrows %d\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3\n" % (SIDE, SIDE),
}


@pytest.mark.parametrize("name", LIARS)
def test_a_header_that_claims_more_than_the_file_holds(command, name):
    (command.folder / "map").write_bytes(LIARS[name])
    assert "cut off" in command.refusal("info", "map", preexec_fn=cap)


def test_a_bomb_behind_a_small_header(command, bomb):
    (command.folder / "map").write_bytes(tiff(4, 4, 8, bomb))
    assert "more cells than the header says" in command.refusal("info", "map", preexec_fn=cap)


@pytest.mark.parametrize("kind", ["tiff", "sparse tiff", "png"])
def test_a_bomb_behind_a_true_header(command, bomb, kind):
    files = {"tiff": tiff(SIDE, SIDE, 8, bomb), "sparse tiff": tiff(SIDE, SIDE, 8, b""), "png": png(SIDE, bomb)}
    (command.folder / "map").write_bytes(files[kind])
    assert "--max-memory" in command.refusal("info", "map", "--max-memory", "64M", preexec_fn=cap)
    if sys.platform == "linux":
        assert "memory" in command.refusal("info", "map", preexec_fn=cap)


@pytest.mark.parametrize("level", ['{"type": "GeometryCollection", "geometries": [', "["])
def test_deeply_nested_geojson(command, level):
    path = command.raster(np.full((4, 4), 2, "uint8"))
    (command.folder / "deep.geojson").write_text('{"type": "Polygon", "coordinates": ' + level * 100_000)
    assert "not valid GeoJSON" in command.refusal(
        "route", path, "--from", "deep.geojson", "--to", "0,0", preexec_fn=cap
    )


@pytest.mark.parametrize("compress", ["lzw", "deflate", "zstd"])
def test_cut_off_and_garbled_geotiffs(command, rng, compress):
    values = rng.integers(2, 9, (40, 40), "int16")
    crs = "+proj=aea +lat_1=30 +lat_2=45 +datum=WGS84"
    good = command.raster(values, compress=compress, predictor=2, nodata=0, crs=crs).read_bytes()
    for length in rng.integers(4, len(good), 10):
        (command.folder / "map").write_bytes(good[:length])
        assert "cut off" in command.refusal("info", "map", preexec_fn=cap)
    for _ in range(40):
        garbled = np.frombuffer(good, "uint8").copy()
        garbled[rng.integers(4, len(good), 3)] = rng.integers(0, 256, 3)
        garbled.tofile(command.folder / "map")
        done = command.run("route", "map", "--from", "0,0", "--to", "9,9", "--out", "way.geojson", preexec_fn=cap)
        assert done.returncode in (0, 1, 2), done.stderr
        assert "panicked" not in done.stderr


def zipped(entries):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in entries.items():
            archive.writestr(name, text)
    return content.getvalue()


def claiming(archive, length):
    """An archive whose list gives its last file this length."""
    place = archive.rindex(b"PK\1\2") + 24
    return archive[:place] + struct.pack("<I", length) + archive[place + 4 :]


GRID = "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n2 3\n"
OVERSIZED = {
    "map.prj": (lambda: b"A[" * 5_000_000, "", "limit of 64 KiB"),
    "map.asc.aux.xml": (lambda: b"<a/>" * 9_000_000, "", "limit of 32768 KiB"),
    "a.csv": (lambda: b"x,y" + b",a" * 3_000_000 + b"\n1,1\n", "--walls", "limit of 256 KiB"),
    "b.csv": (lambda: b"a," * 3_000_000 + b"x,y\n1,1\n", "--walls", "limit of 256 KiB"),
    "c.csv": (lambda: b"class,cost\n" + b"1,1\n" * 200_000, "--costs", "limit of 100000"),
    "d.csv": (lambda: b"a," * 3_000_000 + b"class,cost\n1,1\n", "--costs", "limit of 256 KiB"),
    "a.kml": (lambda: b"<kml>" + b"<Folder>" * 500_000, "--walls", "nested too deeply"),
    "a.zip": (lambda: claiming(zipped({"a.asc": GRID}), 3 << 30), "--walls", "limit of 2 GiB"),
    "b.zip": (lambda: claiming(zipped({"a.csv": bytes(60 << 20)}), 9), "--walls", "b.zip"),
    "a.xlsx": (lambda: claiming(zipped({"xl/workbook.xml": "a"}), 1 << 30), "--costs", "limit of 256 MiB"),
    "b.xlsx": (lambda: claiming(zipped({"xl/workbook.xml": bytes(60 << 20)}), 9), "--costs", "b.xlsx"),
    "a.gz": (lambda: gzip.compress(b"1 " * (8 << 20)) * 200 + gzip.compress(b"1"), "--walls", "--max-memory"),
}


@pytest.mark.parametrize("name", OVERSIZED)
def test_a_file_past_its_limit_is_refused_at_once(command, name):
    content, flag, words = OVERSIZED[name]
    (command.folder / "map.asc").write_text(GRID)
    (command.folder / name).write_bytes(content())

    def tight():
        cap()
        resource.setrlimit(resource.RLIMIT_DATA, (56 << 20, 56 << 20))

    given = [flag, name] if flag else []
    assert words in command.refusal("info", "map.asc", *given, "--max-memory", "32M", preexec_fn=tight)

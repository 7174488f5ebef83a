"""Restates the map in a pickle of version 1, so that today's readers make of it what that release's did."""

import math
import struct
import zlib
from typing import Any

import numpy as np

_PNG = b"\x89PNG\r\n\x1a\n"
# The first column and row of each pass of an interlaced PNG, and its steps.
_PASSES = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]


def restate(state: dict[str, Any]) -> dict[str, Any]:
    if "map" not in state:
        return state
    plan, state = dict(state["map"]), dict(state)
    content, values, heights = plan["content"], plan.get("values"), state["elevation"]
    if content and content.startswith(_PNG):
        plan["content"] = _opaque(content)
    elif content and plan["format"] != "image" and 0 in content[:2]:
        plan["content"] = content.decode("utf-16-le" if content[0] else "utf-16-be", "ignore").encode()
    # The map's nodata value held for its heights too.
    if isinstance(heights, np.ndarray) and plan["nodata"] is not None:
        state["elevation"] = np.where(heights == plan["nodata"], np.nan, heights)
    if values is not None:
        are_heights = heights is None and (state["walk"] or state["max_slope"] is not None)
        if "costs" in state and state["costs"] is None and not are_heights and _has_collar(plan):
            state["costs"] = "values"
        # No value was taken for a void unless it was named.
        if (values[slice(None) if plan["missing"] is None else ~plan["missing"]].astype(float) <= -9999).any():
            plan["nodata"] = math.nan
    return state | {"map": plan}


def _has_collar(plan: dict[str, Any]) -> bool:
    """Whether it is a placed raster, and no maze, whose whole border is 0."""
    values = plan["values"]
    is_zero = not (values[[0, -1]].any() or values[:, [0, -1]].any())
    return bool(plan["transform"] and plan["format"] and is_zero and not np.isin(values, [0, 1]).all())


def _opaque(png: bytes) -> bytes:
    """The image without its transparency, which was ignored."""
    chunks: dict[bytes, bytes] = {}
    place = len(_PNG)
    while place + 8 <= len(png):
        length, name = struct.unpack_from(">I4s", png, place)
        chunks[name] = chunks.get(name, b"") + png[place + 8 : place + 8 + length]
        place += length + 12
    width, height, bits, kind, _, _, is_interlaced = struct.unpack(">IIBBBBB", chunks[b"IHDR"])
    if kind & 4:
        # A filter compares each byte with the same one of other pixels, so a channel can go without undoing it.
        rest, kept = np.frombuffer(zlib.decompress(chunks[b"IDAT"]), np.uint8), []
        size = bits // 8 * (4 if kind & 2 else 2)
        for left, top, across, down in _PASSES if is_interlaced else [(0, 0, 1, 1)]:
            cols, rows = len(range(left, width, across)), len(range(top, height, down))
            places = np.arange(1 + cols * size if cols else 0)
            lines, rest = np.split(rest, [rows * len(places)])
            is_kept = (places == 0) | ((places - 1) % size < size - bits // 8)
            kept.append(lines.reshape(rows, len(places))[:, is_kept].tobytes())
        chunks[b"IHDR"] = struct.pack(">IIBBBBB", width, height, bits, kind - 4, 0, 0, is_interlaced)
        chunks[b"IDAT"] = zlib.compress(b"".join(kept))
    parts = [name + chunks.get(name, b"") for name in (b"IHDR", b"PLTE", b"IDAT", b"IEND") if name in chunks]
    return _PNG + b"".join(
        struct.pack(">I", len(part) - 4) + part + struct.pack(">I", zlib.crc32(part)) for part in parts
    )

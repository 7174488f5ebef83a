"""Draws the results of `speed.py --json` as an SVG chart: how many times as fast as each peer, on a log scale."""

import argparse
import json
import math
import statistics
from html import escape
from pathlib import Path
from typing import Any

WIDTH, LEFT, RIGHT, TOP, ROW = 820, 270, 60, 74, 26
# From Okabe and Ito's palette.
COLOURS = {"cut": "#d55e00", "route": "#0072b2", "field": "#56b4e9", "melt": "#009e73"}
INK, FAINT = "#222", "#666"


def text(left: float, base: float, words: str, style: str = "") -> str:
    return f'<text x="{left:.1f}" y="{base:.1f}" {style}>{escape(words)}</text>'


def line(left: float, top: float, right: float, bottom: float, colour: str, width: float = 1) -> str:
    return f'<path d="M{left:.1f} {top:.1f}L{right:.1f} {bottom:.1f}" stroke="{colour}" stroke-width="{width}"/>'


def draw(results: dict[str, Any]) -> str:
    races = results["races"]
    ratios = [[heat["theirs"] / heat["ours"] for heat in race["heats"]] for race in races]
    least, most = min(1, *map(min, ratios)) / 1.001, 1.05 * max(2, *map(max, ratios))
    bottom = TOP + ROW * len(races)

    def place(ratio: float) -> float:
        return LEFT + (WIDTH - LEFT - RIGHT) * math.log(ratio / least) / math.log(most / least)

    size = results["size"]
    title = f"Times as fast as the peer, at {size}×{size} or, for large, {4 * size}×{4 * size}"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 40}" width="{WIDTH}" role="img"'
        f' font-family="system-ui, sans-serif" font-size="13" fill="{INK}"><title>{escape(title)}</title>',
        '<rect width="100%" height="100%" fill="#fff"/>',
        text(16, 30, title, 'font-size="17" font-weight="600"'),
        text(16, 52, "Bars show the median seed, and lines the range over seeds. Log scale.", f'fill="{FAINT}"'),
    ]
    for tick in (step * 10.0**power for power in range(-2, 5) for step in (1, 3)):
        if least <= tick <= most:
            parts.append(line(place(tick), TOP - 4, place(tick), bottom + 2, INK if tick == 1 else "#ddd"))
            parts.append(text(place(tick), bottom + 20, f"{tick:g}×", f'text-anchor="middle" fill="{FAINT}"'))
    for index, (race, seeds) in enumerate(zip(races, ratios, strict=True)):
        middle, median = TOP + ROW * (index + 0.5), statistics.median(seeds)
        parts += [
            text(16, middle + 4.5, race["name"]),
            text(LEFT - 10, middle + 4.5, race["peer"], f'text-anchor="end" fill="{FAINT}" font-size="12"'),
            line(place(1), middle, place(median), middle, COLOURS[race["name"].split("-")[0]], ROW - 9),
            line(place(min(seeds)), middle, place(max(seeds)), middle, INK, 1.5),
            text(place(max(1, *seeds)) + 6, middle + 4.5, f"{median:.{0 if median >= 10 else 1}f}×"),
        ]
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("chart", type=Path)
    args = parser.parse_args()
    args.chart.write_text(draw(json.loads(args.results.read_text())), encoding="utf-8")


if __name__ == "__main__":
    main()

"""Melts: when and where a shrinking land mass falls apart."""

from collections.abc import Mapping
from typing import Literal

from numpy.typing import ArrayLike

from . import _keywords, _maps, _native
from ._grid import Grid
from ._maps import Transform
from ._options import Connectivity, Crs, Files, Limits, Progress, Wrap, optional_number
from ._regions import Region
from ._sites import Sites
from ._story import Melt
from ._surfaces import Layer, Surface

_OF_THE_MAP = ("heights", "nodata", "transform", "epsg", "crs")


def melt(
    heights: ArrayLike | Grid,
    rule: Literal["exposure", "flood", "level"] | None = None,
    connectivity: Connectivity | None = None,
    start: float | None = None,
    min_size: int = 1,
    sea: Region | None = None,
    source: Region | None = None,
    target: Region | None = None,
    *,
    nodata: float | None = None,
    transform: Transform | None = None,
    epsg: int | None = None,
    crs: Crs | None = None,
    wrap: Wrap | None = None,
    until: float | None = None,
    levels: ArrayLike | str | None = None,
    elevation: Surface | None = None,
    layers: Mapping[str, Layer] | None = None,
    weights: Surface | None = None,
    zones: Sites | None = None,
    zone_id: str | None = None,
    sites: Sites | None = None,
    id: str | None = None,
    isolation: Files | bool = False,
    depth: Files | bool = False,
    at: float | None = None,
    out: Files | None = None,
    snap: int | str | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Melt:
    """Finds when and where the land falls apart. The time it takes depends only on the number of cells.

    Args:
        heights: An array, in which NaN and masked cells are nodata; or a grid, such as `read` returns.
        rule: How a cell is lost. Under "exposure", the default except for a GIS file, each year it sinks by the number
            of its sides that touch the sea (heights of 0 or less). Under "flood" the sea rises, and takes what it
            can reach. Under "level" it is lost at its own value.
        connectivity: Which land cells hold together: 4, the default, 8 or "hex".
        start: The time at which the story begins; by default 0.
        min_size: The fewest cells that count as a piece.
        sea: Under "flood", the only region where water starts. By default it enters at the border's nodata and
            cells no higher than the start, or else at the whole border.
        source, target: Two regions, to learn when and where they part.
        nodata, transform, epsg, crs: As for `Grid`, where the heights are an array.
        wrap: As for `Grid`.
        elevation, layers: As for `read`. The heights are then these, and ``value`` is still the map's.
        until: The time at which the story ends.
        levels: Times at which to give the state of the land: numbers, or a string "A:B:STEP".
        weights, zones, zone_id: As for `Grid.cost_distance`, to count what is lost and cut off at each level.
        sites, id: As for `Grid.network`, to learn when each is lost, and parts from the target or from the others.
        isolation: True to find when each cell is cut off from the target, or files to write that to.
        depth: True to find the depth of the water at the time ``at``, or files to write that to.
        at: Save and draw the pieces at this time, in place of the loss times.
        out, snap, max_memory, threads, progress: As for `Grid.route`.

    >>> story = melt([[9, 4, 7, 2, 8]], rule="level", source=(0, 0), target=(0, 2))
    >>> story
    <Melt splits: first at 2, at most 3 pieces, parted at 4 (neck)>
    >>> story.neck
    (0, 1)
    """
    keywords = {name: value for name, value in locals().items() if value is not None and name not in _OF_THE_MAP}
    if isinstance(heights, Grid):
        if nodata is not None or transform is not None or epsg is not None or crs is not None:
            raise ValueError("nodata, transform, epsg and crs go with an array; give them to read, or to Grid")
        plan, built, limits, inputs = heights._map_with_values(), heights._built, heights._limits, heights._inputs
        keywords = {name: heights._rules.get(name) for name in _native.melt_settings()} | keywords
    else:
        values, place = _maps.placed_values(heights, "heights", transform, epsg, crs)
        plan = _native.Map(values.shape, values, None, optional_number(nodata, "nodata")).placed(place)
        built, limits, inputs = None, Limits(), []
    scene = _native.Scene(plan, built, limits.but(max_memory, threads), inputs, _keywords.plain)
    return Melt(scene.melt(keywords), None)

"""The five jobs, each as the flags of its command. A new flag is one line here."""

from __future__ import annotations

from dataclasses import dataclass

from .flags import (
    Band,
    Choice,
    Count,
    Crs,
    Extent,
    Features,
    Field,
    Flag,
    Layers,
    Number,
    Output,
    Place,
    Region,
    Rules,
    Switch,
    Weights,
)

# The flags that have no parameter, and why.
LEFT_OUT = {
    "help": "each algorithm has its own",
    "json": "the log has the summary, and the layers have the figures",
    "show": "the canvas shows the answer",
    "format": "the map is always handed over as a GeoTIFF",
    "through-exits": "only a Screeps room has exits",
    "queries": "batch mode runs many routes",
    "paths": "it goes only with --queries",
    "omit-breaches-needed": "it only shortens the summary",
}


@dataclass(frozen=True)
class Job:
    name: str
    title: str
    about: str
    tags: str
    map_label: str
    common: tuple[Flag, ...]
    rare: tuple[Flag, ...]
    outputs: tuple[Output, ...]


READING = (
    Extent("window", "Part of the map to read"),
    Band("band", "Band"),
    Number("nodata", "Value that is nodata"),
    Crs("crs", "CRS of the map"),
    Layers("layer", "Layers that rules name"),
    Choice("connectivity", "Neighbours of a cell", ("4", "8", "8-strict", "hex")),
    Choice("wrap", "Edges that are joined", ("none", "x", "y", "xy")),
    Flag("snap", "How far a blocked point may move, such as 30km"),
    Flag("max-memory", "Most memory, such as 2G"),
    Count("threads", "Threads"),
)
COSTS = Rules("costs", "Costs", "11=10,*=1 or inf in rivers.shp")
WALLS = Region("walls", "Walls")
SOLID = Region("solid", "Solid cells")
UNITS = Choice("units", "Unit of length", ("cells", "map", "metres"))
HEIGHTS = Rules("elevation", "Heights", "value * 0.3048")
WALK = Choice("walk", "Walk over the heights, in seconds", ("tobler", "naismith"))
STEPS = (
    SOLID,
    UNITS,
    Switch("any-angle", "Go at any angle"),
    HEIGHTS,
    Number("max-slope", "Steepest step, in degrees"),
    Choice("charge", "Cost that a step pays", ("enter", "mean")),
    Number("diagonal", "Length of a diagonal step, in cells"),
    Flag("breaches", "Walls that may be crossed: a number, or any"),
    Count("span", "Walls in a row for one breach"),
    Rules("hardness", "Hardness of walls", "11=3,*=1"),
    Count("size", "Width of the mover, in cells"),
)
ID = Field("id", "Field that names the sites", "SITES")
WEIGHTS = Weights("weights", "People or other weights", "value[homes.csv]")
ZONES = (Features("zones", "Zones to count by"), Field("zone-id", "Field that names the zones", "ZONES"))
PICTURE = Output("out", "Picture", "picture")

JOBS = (
    Job(
        "route",
        "Least-cost path",
        "Finds the cheapest way from a start to an end, over costs or heights. It may cross a few walls.",
        "route, shortest path, least cost, trail, bridge",
        "Map of costs, classes or heights",
        common=(Place("from", "Start"), Place("to", "End"), COSTS, WALK, WALLS),
        rare=(
            *STEPS,
            Switch("tradeoff", "List what each breach saves"),
            Switch("closest", "With no route, get as close as it can"),
            *READING,
        ),
        outputs=(
            Output("out", "Route", "shapes", is_default=True),
            Output("out", "Route as cells", "route"),
            Output("field", "Cost to every cell", "amounts"),
            Output("out", "Table of the path", "table"),
            PICTURE,
        ),
    ),
    Job(
        "cost-distance",
        "Cost distance",
        "Finds the least cost between sites, or a source, and every cell: travel times, catchments and isochrones.",
        "accumulated cost, travel time, accessibility, isochrone, catchment, allocation",
        "Map of costs, classes or heights",
        common=(
            Features("sites", "Sites"),
            ID,
            COSTS,
            WALK,
            Flag("levels", "Costs to outline and count by, such as 3600,7200"),
            WEIGHTS,
        ),
        rare=(
            Place("from", "Or a source"),
            Switch("to-source", "Travel to the source, and not from it"),
            Number("max-cost", "Greatest cost"),
            *ZONES,
            WALLS,
            *STEPS,
            *READING,
        ),
        outputs=(
            Output("out", "Cost distance", "amounts", is_default=True),
            Output("out", "Outlines", "shapes"),
            Output("allocation", "Catchments", "shapes"),
            Output("allocation", "Or catchments as cells", "numbers"),
            Output("directions", "Directions", "numbers"),
            Output("out", "Table of the levels", "table"),
            PICTURE,
        ),
    ),
    Job(
        "network",
        "Least-cost network",
        "Finds the cheapest routes among sites, and their corridors.",
        "corridor, linkage, spanning tree, cost matrix, connectivity",
        "Map of costs, classes or heights",
        common=(
            Features("sites", "Sites", is_optional=False),
            ID,
            Choice("links", "Sites to link", ("all", "tree", "neighbours")),
            COSTS,
            WALK,
        ),
        rare=(
            Features("targets", "Targets, to link each site to"),
            Field("target-id", "Field that names the targets", "TARGETS"),
            Number("max-cost", "Greatest cost of a link"),
            WALLS,
            *STEPS,
            *READING,
        ),
        outputs=(
            Output("out", "Links", "shapes", is_default=True),
            Output("corridor", "Corridors", "amounts"),
            Output("out", "Table of the links", "table"),
            PICTURE,
        ),
    ),
    Job(
        "cut",
        "Cheapest barrier",
        "Finds the cheapest cells to block, or line to build, so that no way leads from a source to a target.",
        "minimum cut, levee, fence, firebreak, chokepoint",
        "Map of costs, classes or heights",
        common=(
            Place("from", "Source"),
            Place("to", "Target"),
            COSTS,
            WALLS,
            Choice("price", "Pay by", ("cell", "length")),
        ),
        rare=(
            Region("protect", "Cells to protect"),
            Region("no-build", "No-build cells"),
            SOLID,
            UNITS,
            HEIGHTS,
            Choice("nearest", "Of equal barriers, the one nearest the", ("source", "target")),
            Rules("reward", "Worth of a kept cell", "0.2"),
            WEIGHTS,
            Switch("tradeoff", "List what more barrier would buy"),
            Switch("proof", "Prove that no barrier is cheaper, in the picture"),
            Switch("chokepoints", "Find the cells that would do alone"),
            *READING,
        ),
        outputs=(
            Output("out", "Barrier", "shapes", is_default=True),
            Output("out", "Barrier as cells", "cut"),
            Output("inside", "Inside", "inside"),
            Output("out", "Table of the cells", "table"),
            PICTURE,
        ),
    ),
    Job(
        "melt",
        "Flood or melt",
        "Finds when each cell is lost to a rising flood or a melt, and when and where the land falls apart.",
        "sea level rise, inundation, bathtub, isolation, fragmentation",
        "Map of heights",
        common=(
            Choice("rule", "Land goes by", ("flood", "level", "exposure")),
            Flag("levels", "Levels to count by, such as 1,2 or 0:3:0.5"),
            Number("at", "Level at which to map the pieces and the depth"),
            Features("sites", "Sites"),
            ID,
            WEIGHTS,
        ),
        rare=(
            Place("sea", "Sea"),
            Place("from", "Source"),
            Place("to", "Mainland, or target"),
            Number("start", "First level"),
            Number("until", "Last level"),
            Count("min-size", "Fewest cells of a piece"),
            HEIGHTS,
            *ZONES,
            *READING,
        ),
        outputs=(
            Output("out", "Level of loss, or pieces", "amounts", is_default=True),
            Output("out", "Necks, sites and water", "shapes"),
            Output("depth", "Depth", "depths"),
            Output("isolation", "Level of isolation", "amounts"),
            Output("out", "Table", "table"),
            PICTURE,
        ),
    ),
)

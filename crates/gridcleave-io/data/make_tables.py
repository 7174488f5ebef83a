"""Writes `systems.txt` and `datums.txt` from the database of the PROJ that pyproj brings."""

import re
import sqlite3
import warnings
from collections import defaultdict
from pathlib import Path

import numpy as np
import pyproj
from pyproj import CRS, Transformer
from pyproj.enums import PJType
from pyproj.transformer import TransformerGroup

HERE = Path(__file__).parent
DATABASE = sqlite3.connect(Path(pyproj.datadir.get_data_dir()) / "proj.db")
KINDS = [PJType.GEOGRAPHIC_2D_CRS, PJType.GEOGRAPHIC_3D_CRS, PJType.PROJECTED_CRS, PJType.COMPOUND_CRS]
DATUM_TERMS = {"datum", "ellps", "a", "b", "rf", "R", "pm"}
IDLE_TERMS = re.compile(r"\+(no_defs|type=.*|vunits=.*|geoid.*|wktext|towgs84=.*|nadgrids=.*|(lat|lon|x|y)_0=0|k=1)")
ARC_SECOND = np.radians(1 / 3600)
WGS84 = CRS(4326)


def terms(crs: CRS, of_datum: bool) -> str:
    """Those terms of its PROJ string that state the datum, or the others."""
    try:
        words = (crs.to_proj4() or "").split()
    except pyproj.exceptions.CRSError:
        words = []
    kept = [word for word in words if (word[1:].split("=")[0] in DATUM_TERMS) == of_datum]
    return " ".join(word for word in kept if not IDLE_TERMS.fullmatch(word))


def meridian(crs: CRS) -> float:
    """The longitude of its prime meridian, in degrees."""
    return float(np.degrees(crs.prime_meridian.longitude * crs.prime_meridian.unit_conversion_factor))


def helmert(crs: CRS, pipeline: str) -> np.ndarray:
    """The seven numbers of `+towgs84` for a pipeline. Its steps are so small that they add up."""
    total = np.zeros(7)
    for step in pipeline.split(" step "):
        if turned := re.match(r"inv proj=longlat .*pm=([-.\d]+)", step):
            total[5] += (float(turned[1]) - meridian(crs)) * 3600
        if re.search("proj=(helmert|molobadekas)", step):
            given = dict(re.findall(r"(\w+)=(\S+)", step))
            numbers = np.array([float(given.get(name, 0)) for name in ["x", "y", "z", "rx", "ry", "rz", "s"]])
            numbers[3:6] *= -1 if "coordinate_frame" in step else 1
            pivot = np.array([float(given.get(name, 0)) for name in ["px", "py", "pz"]])
            numbers[:3] -= np.cross(numbers[3:6] * ARC_SECOND, pivot) + numbers[6] * 1e-6 * pivot
            total += -numbers if step.startswith("inv") else numbers
    return total


def translation(crs: CRS, operation: Transformer, lon: float, lat: float) -> np.ndarray:
    """The shift that does at one place what an operation of another kind does."""
    unit = np.degrees(crs.axis_info[0].unit_conversion_factor)
    ends = [(crs, lon, lat), (WGS84, *operation.transform((lon - meridian(crs)) / unit, lat / unit))]
    start, end = (
        Transformer.from_pipeline(
            f"+proj=cart +a={system.ellipsoid.semi_major_metre} +b={system.ellipsoid.semi_minor_metre}"
        ).transform(x, y, 0)
        for system, x, y in ends
    )
    return np.append(np.subtract(end, start).round(1), np.zeros(4))


def shifts(crs: CRS) -> list[str]:
    """Each shift to WGS 84 that needs no grid file, with its area, in the order in which PROJ prefers them."""
    try:
        operations = TransformerGroup(crs, WGS84, always_xy=True, allow_ballpark=False).transformers
    except (pyproj.exceptions.ProjError, IndexError):
        return []
    ranked = []
    for place, operation in enumerate(operations):
        west, south, east, north = operation.area_of_use.bounds if operation.area_of_use else (-180, -90, 180, 90)
        east += 360 if east < west else 0
        numbers = helmert(crs, operation.definition)
        if "dlat=" in operation.definition or "molodensky" in operation.definition:
            numbers = translation(crs, operation, (west + east) / 2, (south + north) / 2)
        offshore = place > 0 and bool(operation.area_of_use) and "- offshore" in operation.area_of_use.name
        size = (east - west) * (np.sin(np.radians(north)) - np.sin(np.radians(south)))
        accuracy = operation.accuracy if operation.accuracy >= 0 else np.inf
        shift = ",".join(f"{round(number, 6) + 0:.10g}" for number in (numbers if numbers[3:].any() else numbers[:3]))
        ranked.append(((offshore, accuracy, size), f"{west:g} {south:g} {east:g} {north:g} {shift}"))
    return [text for _, text in sorted(ranked, key=lambda pair: pair[0])]


def datum_of(authority: str, code: str) -> tuple[str, str]:
    """The authority and the code of the datum of a horizontal CRS, or of a compound one."""
    for query in [
        "SELECT horiz_crs_auth_name, horiz_crs_code FROM compound_crs",
        "SELECT geodetic_crs_auth_name, geodetic_crs_code FROM projected_crs",
        "SELECT datum_auth_name, datum_code FROM geodetic_crs",
    ]:
        found = DATABASE.execute(f"{query} WHERE auth_name = ? AND code = ?", (authority, code)).fetchone()
        authority, code = found or (authority, code)
    return authority, str(code)


def names(datum: tuple[str, str]) -> list[str]:
    """A datum's name, and its aliases that differ in more than case and punctuation."""
    query = """SELECT name FROM geodetic_datum WHERE auth_name = ?1 AND code = ?2 UNION ALL
        SELECT alt_name FROM alias_name WHERE table_name = 'geodetic_datum' AND auth_name = ?1 AND code = ?2"""
    distinct: dict[str, str] = {}
    for (name,) in DATABASE.execute(query, datum):
        name = name.removeprefix("D_").removesuffix(" ensemble")
        distinct.setdefault(re.sub("[^a-z0-9+]", "", name.lower()), name)
    return list(distinct.values())


def projection(crs: CRS) -> str:
    """Its terms but for the datum's. Where a PROJ string cannot state it, only its unit is given."""
    size = crs.axis_info[0].unit_conversion_factor
    if crs.is_geographic:
        return "+proj=longlat" + ("" if np.isclose(np.degrees(size), 1) else f" +to_degree={np.degrees(size):.9g}")
    own = terms(crs, of_datum=False)
    if "Pseudo Mercator" in crs.coordinate_operation.method_name or "Auxiliary" in crs.coordinate_operation.method_name:
        return own.replace("=merc +lat_ts=0", "=webmerc")
    return own or f"+to_meter={size}"


def main() -> None:
    """Writes both tables."""
    listed = [
        info
        for authority in ["EPSG", "ESRI"]
        for info in pyproj.database.query_crs_info(authority, KINDS, allow_deprecated=True)
        # The two authorities share one range of numbers, of which EPSG has the lower part.
        if info.code.isdigit() and (int(info.code) < 32768) == (authority == "EPSG")
    ]
    listed = sorted({info.code: info for info in listed}.values(), key=lambda info: int(info.code))
    bases: dict[tuple[str, str], str] = {}
    datums = []
    # A datum goes by the code of one geographic CRS: a current one in two dimensions, from 4000 up where there is one.
    for info in sorted(listed, key=lambda it: (it.deprecated, it.type != KINDS[0], int(it.code) < 4120)):
        if info.type in KINDS[:2] and (datum := datum_of(info.auth_name, info.code)) not in bases:
            crs, bases[datum] = CRS.from_authority(info.auth_name, info.code), info.code
            fields = [info.code, datum[1], terms(crs, of_datum=True), ";".join(names(datum)), ";".join(shifts(crs))]
            datums.append("|".join(fields))
    systems = defaultdict(list)
    for info in listed:
        crs = CRS.from_authority(info.auth_name, info.code)
        if base := bases.get(datum_of(info.auth_name, info.code)):
            systems[projection(crs.sub_crs_list[0] if crs.is_compound else crs)].append(f" {info.code}:{base}")
    versions = dict(DATABASE.execute("SELECT key, value FROM metadata"))
    origin = (
        f"# Made by make_tables.py from the EPSG Dataset {versions['EPSG.VERSION']}, which IOGP owns, and from Esri's\n"
        f"# definitions in {versions['ESRI.VERSION']} (Apache-2.0), as PROJ {pyproj.proj_version_str} has them.\n"
    )
    heading = "# code of a geographic CRS|code of its datum|PROJ terms|names|west south east north shift;...\n"
    (HERE / "datums.txt").write_text(origin + heading + "".join(f"{line}\n" for line in datums), "utf-8")
    lines = (f"{definition}|{''.join(codes)}\n" for definition, codes in systems.items())
    heading = "# PROJ terms| code of a CRS:code of its geographic CRS ...\n"
    (HERE / "systems.txt").write_text(origin + heading + "".join(lines), "utf-8")


if __name__ == "__main__":
    warnings.simplefilter("ignore", UserWarning)
    main()

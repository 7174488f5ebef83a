"""The kinds of flag: the parameters that stand for each, and how their values become its own."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from qgis.core import (
    QgsProcessing,
    QgsProcessingException,
    QgsProcessingParameterBand,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterCrs,
    QgsProcessingParameterDefinition,
    QgsProcessingParameterEnum,
    QgsProcessingParameterExtent,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterField,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterMatrix,
    QgsProcessingParameterNumber,
    QgsProcessingParameterPoint,
    QgsProcessingParameterRasterDestination,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameterString,
    QgsProcessingParameterVectorDestination,
    QgsProcessingUtils,
)

from .inputs import Inputs

Definitions = Iterator[QgsProcessingParameterDefinition]


def advanced(definition: QgsProcessingParameterDefinition) -> QgsProcessingParameterDefinition:
    definition.setFlags(definition.flags() | QgsProcessingParameterDefinition.FlagAdvanced)
    return definition


def lines(inputs: Inputs, name: str) -> Iterator[str]:
    return filter(None, map(str.strip, inputs.get("String", name).splitlines()))


@dataclass(frozen=True)
class Flag:
    """A flag that takes text. A parameter that is left empty gives no flag, so every default is the command's."""

    flag: str
    label: str

    @property
    def name(self) -> str:
        return self.flag.upper().replace("-", "_")

    def definitions(self) -> Definitions:
        yield QgsProcessingParameterString(self.name, self.label, optional=True)

    def values(self, inputs: Inputs) -> Iterator[str]:
        if inputs.has(self.name):
            yield inputs.get("String", self.name)

    def arguments(self, inputs: Inputs) -> list[str]:
        return [f"--{self.flag}={value}" for value in self.values(inputs)]


class Switch(Flag):
    def definitions(self) -> Definitions:
        yield QgsProcessingParameterBoolean(self.name, self.label, defaultValue=False)

    def arguments(self, inputs: Inputs) -> list[str]:
        return [f"--{self.flag}"] if inputs.get("Boolean", self.name) else []


class Number(Flag):
    def definitions(self) -> Definitions:
        yield QgsProcessingParameterNumber(self.name, self.label, QgsProcessingParameterNumber.Double, optional=True)

    def values(self, inputs: Inputs) -> Iterator[str]:
        if inputs.has(self.name):
            yield repr(inputs.get("Double", self.name))


class Count(Flag):
    def definitions(self) -> Definitions:
        yield QgsProcessingParameterNumber(self.name, self.label, optional=True, minValue=0)

    def values(self, inputs: Inputs) -> Iterator[str]:
        if inputs.has(self.name):
            yield str(inputs.get("Int", self.name))


class Band(Count):
    def definitions(self) -> Definitions:
        yield QgsProcessingParameterBand(self.name, self.label, parentLayerParameterName="MAP", optional=True)


@dataclass(frozen=True)
class Choice(Flag):
    choices: tuple[str, ...]

    def definitions(self) -> Definitions:
        options = ["default", *self.choices]
        yield QgsProcessingParameterEnum(self.name, self.label, options, defaultValue="default", usesStaticStrings=True)

    def values(self, inputs: Inputs) -> Iterator[str]:
        return (value for value in super().values(inputs) if value != "default")


class Crs(Flag):
    """If it is empty, a CRS that the user gave the map's layer counts."""

    def definitions(self) -> Definitions:
        yield QgsProcessingParameterCrs(self.name, self.label, optional=True)

    def values(self, inputs: Inputs) -> Iterator[str]:
        crs = inputs.get("Crs", self.name) if inputs.has(self.name) else inputs.map.crs()
        if crs.isValid() and crs != inputs.map.dataProvider().crs():
            yield crs.authid() if crs.authid().startswith("EPSG:") else crs.toProj()


class Extent(Flag):
    def definitions(self) -> Definitions:
        yield QgsProcessingParameterExtent(self.name, self.label, optional=True)

    def values(self, inputs: Inputs) -> Iterator[str]:
        if inputs.has(self.name):
            box = inputs.get("Extent", self.name, inputs.map.crs())
            yield f"xy:{box.xMinimum()!r},{box.yMinimum()!r}:{box.xMaximum()!r},{box.yMaximum()!r}"


@dataclass(frozen=True)
class Features(Flag):
    is_optional: bool = True

    def definitions(self) -> Definitions:
        kinds = [QgsProcessing.TypeVector]
        yield QgsProcessingParameterFeatureSource(self.name, self.label, kinds, optional=self.is_optional)

    def values(self, inputs: Inputs) -> Iterator[str]:
        if inputs.has(self.name):
            source = inputs.get("Source", self.name)
            if source is None:
                raise QgsProcessingException(inputs.algorithm.invalidSourceError(inputs.values, self.name))
            yield inputs.shapes_file(source)


@dataclass(frozen=True)
class Field(Flag):
    parent: str

    def definitions(self) -> Definitions:
        yield QgsProcessingParameterField(self.name, self.label, parentLayerParameterName=self.parent, optional=True)


class Region(Features):
    """Features, and parts as the command writes them. They are joined."""

    def definitions(self) -> Definitions:
        yield from super().definitions()
        label = f"{self.label}, as text such as value>2"
        yield QgsProcessingParameterString(f"{self.name}_TEXT", label, optional=True)

    def values(self, inputs: Inputs) -> Iterator[str]:
        yield from super().values(inputs)
        yield from lines(inputs, f"{self.name}_TEXT")


class Place(Region):
    """A region that may also be a click on the canvas."""

    def definitions(self) -> Definitions:
        yield QgsProcessingParameterPoint(f"{self.name}_POINT", f"{self.label}, as a point", optional=True)
        yield from super().definitions()

    def values(self, inputs: Inputs) -> Iterator[str]:
        if inputs.has(f"{self.name}_POINT"):
            point = inputs.get("Point", f"{self.name}_POINT", inputs.map.crs())
            yield f"xy:{point.x()!r},{point.y()!r}"
        yield from super().values(inputs)


@dataclass(frozen=True)
class Rules(Flag):
    """A raster, and then a rule on each line."""

    example: str

    def definitions(self) -> Definitions:
        yield QgsProcessingParameterRasterLayer(self.name, f"{self.label}, as a raster", optional=True)
        label = f"{self.label}, as rules such as {self.example}"
        rules = QgsProcessingParameterString(f"{self.name}_RULES", label, multiLine=True, optional=True)
        yield rules if self.flag == "costs" else advanced(rules)

    def values(self, inputs: Inputs) -> Iterator[str]:
        if inputs.has(self.name):
            yield inputs.raster_file(inputs.raster(self.name))
        yield from lines(inputs, f"{self.name}_RULES")


class Weights(Rules):
    """They may also be points, which are counted or summed."""

    def parts(self) -> tuple[Features, Field]:
        points = Features(f"{self.flag}-points", f"{self.label}, as points")
        return points, Field(f"{self.flag}-field", "Field of those points to sum", points.name)

    def definitions(self) -> Definitions:
        yield from super().definitions()
        for part in self.parts():
            yield from part.definitions()

    def values(self, inputs: Inputs) -> Iterator[str]:
        points, field = self.parts()
        for path in points.values(inputs):
            yield "@".join([path, *field.values(inputs)])
        yield from super().values(inputs)


class Layers(Flag):
    """A table of the names that rules may use."""

    HEADINGS = ("Name", "Layer of the project, or file", "Field")

    def definitions(self) -> Definitions:
        yield QgsProcessingParameterMatrix(self.name, self.label, headers=self.HEADINGS, optional=True)

    def values(self, inputs: Inputs) -> Iterator[str]:
        cells = [str(cell or "") for cell in inputs.get("Matrix", self.name)] if inputs.has(self.name) else []
        for first in range(0, len(cells), 3):
            name, source, field = [*cells[first : first + 3], "", ""][:3]
            if name or source:
                layer = QgsProcessingUtils.mapLayerFromString(source, inputs.context)
                yield f"{name}={inputs.file(layer) if layer else source}" + (f"@{field}" if field else "")


@dataclass(frozen=True)
class Output(Flag):
    """A file that the command writes. `style` is a key of `styles.RASTERS`, or "shapes", "table" or "picture"."""

    style: str
    is_default: bool = False

    @property
    def name(self) -> str:
        if self.flag != "out":
            return super().name + "_SHAPES" * (self.style == "shapes")
        return self.style.upper() if self.style in ("shapes", "table", "picture") else "RASTER"

    def definitions(self) -> Definitions:
        common = {"optional": True, "createByDefault": self.is_default}
        if self.style == "shapes":
            yield QgsProcessingParameterVectorDestination(self.name, self.label, **common)
        elif self.style in ("table", "picture"):
            kinds = "CSV (*.csv)" if self.style == "table" else "PNG (*.png)"
            yield QgsProcessingParameterFileDestination(self.name, self.label, kinds, **common)
        else:
            yield QgsProcessingParameterRasterDestination(self.name, self.label, **common)

    def path(self, inputs: Inputs) -> str:
        """Empty if it is skipped. A temporary file is another each time."""
        kind = "FileOutput" if self.style in ("table", "picture") else "OutputLayer"
        return inputs.get(kind, self.name) if inputs.has(self.name) else ""

"""Loads the results, each in a style that fits what it holds."""

from __future__ import annotations

from collections.abc import Callable
from itertools import takewhile

from qgis.core import (
    NULL,
    Qgis,
    QgsCategorizedSymbolRenderer,
    QgsColorRampShader,
    QgsFeatureRenderer,
    QgsFillSymbol,
    QgsGradientColorRamp,
    QgsGradientStop,
    QgsLayerTreeLayer,
    QgsLineSymbol,
    QgsMapLayer,
    QgsMarkerSymbol,
    QgsPalettedRasterRenderer,
    QgsProcessingContext,
    QgsProcessingLayerPostProcessorInterface,
    QgsProviderRegistry,
    QgsRandomColorRamp,
    QgsRasterLayer,
    QgsRasterRenderer,
    QgsRendererCategory,
    QgsSingleBandPseudoColorRenderer,
    QgsSingleSymbolRenderer,
    QgsVectorLayer,
    QgsWkbTypes,
)
from qgis.PyQt.QtGui import QColor

from .flags import Output

ANSWER, INSIDE, DARK = "#d55e00", "#56b4e9", "#20262e"
VIRIDIS = ("#fde725", "#5ec962", "#21918c", "#3b528b", "#440154")
FILLS = {"cut": ANSWER, "inside": INSIDE, "flood": INSIDE}
BLUES = ("#deebf7", "#6baed6", "#08306b")

Style = Callable[[QgsRasterLayer], QgsRasterRenderer]


def gradient(colours: tuple[str, ...]) -> QgsGradientColorRamp:
    stops = [QgsGradientStop(place / (len(colours) - 1), QColor(colour)) for place, colour in enumerate(colours)]
    return QgsGradientColorRamp(QColor(colours[0]), QColor(colours[-1]), stops=stops[1:-1])


def shaded(colours: tuple[str, ...]) -> Style:
    def style(layer: QgsRasterLayer) -> QgsRasterRenderer:
        # A few vast values would leave all the others one colour.
        least, most = layer.dataProvider().cumulativeCut(1, 0, 0.98)
        renderer = QgsSingleBandPseudoColorRenderer(layer.dataProvider(), 1)
        renderer.setClassificationMin(least)
        renderer.setClassificationMax(most)
        renderer.createShader(gradient(colours), QgsColorRampShader.Interpolated, QgsColorRampShader.Continuous)
        return renderer

    return style


def marked(*marks: tuple[str, str]) -> Style:
    """Each value from 1 has a colour and a label, and 0 is clear."""
    Class = QgsPalettedRasterRenderer.Class
    return lambda layer: QgsPalettedRasterRenderer(
        layer.dataProvider(), 1, [Class(value, QColor(colour), label) for value, (colour, label) in enumerate(marks, 1)]
    )


def numbered(layer: QgsRasterLayer) -> QgsRasterRenderer:
    classes = QgsPalettedRasterRenderer.classDataFromRaster(layer.dataProvider(), 1, QgsRandomColorRamp())
    return QgsPalettedRasterRenderer(layer.dataProvider(), 1, [own for own in classes if own.value > 0])


RASTERS: dict[str, Style] = {
    "amounts": shaded(VIRIDIS),
    "depths": shaded(BLUES),
    "numbers": numbered,
    "route": marked((ANSWER, "path"), (DARK, "breach")),
    "cut": marked((INSIDE, "inside"), (ANSWER, "cut")),
    "inside": marked((INSIDE, "inside")),
}


def fill(colour: str, is_solid: bool) -> QgsFillSymbol:
    inner = {"color": f"#70{colour[1:]}", "style": "solid" if is_solid else "no"}
    return QgsFillSymbol.createSimple({**inner, "outline_color": colour, "outline_width": "0.5"})


def polygon_renderer(layer: QgsVectorLayer) -> QgsFeatureRenderer:
    """Levels lie within each other, so they are hollow. GeoJSON has a field for the kind, and a GeoPackage a table."""
    field = next((name for name in ("max_cost", "kind") if name in layer.fields().names()), None)
    if field is None:
        table = QgsProviderRegistry.instance().decodeUri("ogr", layer.source())["layerName"]
        return QgsSingleSymbolRenderer(fill(FILLS.get(table, DARK), table in FILLS))
    values = sorted(value for value in layer.uniqueValues(layer.fields().indexOf(field)) if value != NULL)
    ramp, categories = gradient((ANSWER, "#5c1a00")), []
    for place, value in enumerate(values):
        colour = FILLS.get(value, DARK) if field == "kind" else ramp.color(place / max(1, len(values) - 1)).name()
        categories.append(QgsRendererCategory(value, fill(colour, value in FILLS), str(value).removesuffix(".0")))
    return QgsCategorizedSymbolRenderer(field, categories)


def style_shapes(layer: QgsVectorLayer) -> None:
    if layer.geometryType() == QgsWkbTypes.PointGeometry:
        layer.renderer().setSymbol(
            QgsMarkerSymbol.createSimple({"color": ANSWER, "outline_color": "white", "size": "3"})
        )
    elif layer.geometryType() == QgsWkbTypes.LineGeometry:
        layer.renderer().setSymbol(QgsLineSymbol.createSimple({"color": ANSWER, "width": "0.8"}))
    elif layer.geometryType() == QgsWkbTypes.PolygonGeometry:
        layer.setRenderer(polygon_renderer(layer))


def lower(node: QgsLayerTreeLayer) -> None:
    """Moves a raster beneath the shapes that it would hide."""
    group = node.parent()
    below = group.children()[group.children().index(node) + 1 :]
    shapes = list(
        takewhile(
            lambda other: isinstance(other, QgsLayerTreeLayer) and isinstance(other.layer(), QgsVectorLayer), below
        )
    )
    if shapes:
        group.insertChildNode(group.children().index(shapes[-1]) + 1, node.clone())
        group.removeChildNode(node)


class Stylist(QgsProcessingLayerPostProcessorInterface):
    def __init__(self, style: str) -> None:
        super().__init__()
        self.style = style

    def postProcessLayer(self, layer: QgsMapLayer, context: QgsProcessingContext, _feedback: object) -> None:
        if isinstance(layer, QgsRasterLayer):
            layer.setRenderer(RASTERS[self.style](layer))
            layer.renderer().setOpacity(0.8)
            lower(context.project().layerTreeRoot().findLayer(layer))
        else:
            style_shapes(layer)
        layer.triggerRepaint()


# QGIS calls a stylist after its algorithm is gone, and does not keep its Python side alive.
STYLISTS: list[Stylist] = []


def load(path: str, output: Output, context: QgsProcessingContext) -> None:
    """If QGIS is to load this file, has it load each of its layers, with their style."""
    if not context.willLoadLayerOnCompletion(path) or output.style in ("table", "picture"):
        return
    waiting = context.layersToLoadOnCompletion()
    details = waiting.pop(path)
    names = {path: details.name}
    if output.style == "shapes":
        flags = Qgis.SublayerQueryFlag.ResolveGeometryType
        parts = QgsProviderRegistry.instance().providerMetadata("ogr").querySublayers(path, flags)
        names = {part.uri(): f"{details.name}: {part.name()}" for part in parts}
    context.setLayersToLoadOnCompletion(waiting)
    for source, name in names.items():
        own = QgsProcessingContext.LayerDetails(name, details.project, details.outputName, details.layerTypeHint)
        own.forceName = output.style == "shapes"
        context.addLayerToLoadOnCompletion(source, own)
        STYLISTS.append(Stylist(output.style))
        context.layerToLoadOnCompletionDetails(source).setPostProcessor(STYLISTS[-1])

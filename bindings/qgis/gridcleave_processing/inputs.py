"""The values of one run's parameters, and QGIS's layers as files that the command reads."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from osgeo import gdal
from qgis.core import (
    QgsFeatureRequest,
    QgsFeatureSource,
    QgsMapLayer,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingUtils,
    QgsRasterLayer,
    QgsVectorFileWriter,
    QgsWkbTypes,
)


class Inputs:
    def __init__(
        self, algorithm: QgsProcessingAlgorithm, values: dict[str, Any], context: QgsProcessingContext
    ) -> None:
        self.algorithm, self.values, self.context = algorithm, values, context
        self.map = self.raster("MAP")

    def has(self, name: str) -> bool:
        value = self.values.get(name)
        # QGIS's own NULL is equal to None, but is not None.
        return value not in (None, "", [])

    def get(self, kind: str, name: str, *more: object) -> Any:
        """The value as `parameterAs<kind>` gives it."""
        return getattr(self.algorithm, f"parameterAs{kind}")(self.values, name, self.context, *more)

    def raster(self, name: str) -> QgsRasterLayer:
        layer = self.get("RasterLayer", name)
        if layer is None:
            raise QgsProcessingException(self.algorithm.invalidRasterError(self.values, name))
        return layer

    def file(self, layer: QgsMapLayer) -> str:
        return self.raster_file(layer) if isinstance(layer, QgsRasterLayer) else self.shapes_file(layer)

    def raster_file(self, layer: QgsRasterLayer) -> str:
        """A GeoTIFF's own file. Anything else that GDAL opens is copied to one."""
        source: str = layer.source()
        if layer.providerType() != "gdal":
            raise QgsProcessingException(f'The layer "{layer.name()}" is no file. Export it as a GeoTIFF first.')
        if Path(source).suffix.lower() in (".tif", ".tiff") and Path(source).is_file():
            return str(Path(source).absolute())
        copy: str = QgsProcessingUtils.generateTempFilename("raster.tif")
        if gdal.Translate(copy, source) is None:
            raise QgsProcessingException(f'The layer "{layer.name()}" could not be read: {gdal.GetLastErrorMsg()}')
        return copy

    def shapes_file(self, source: QgsFeatureSource) -> str:
        """A copy of the features, as they are selected, filtered and edited, in the map's CRS. A table stays one."""
        is_table = source.wkbType() == QgsWkbTypes.NoGeometry
        path: str = QgsProcessingUtils.generateTempFilename("table.csv" if is_table else "shapes.gpkg")
        crs = self.map.crs() if self.map.crs().isValid() else source.sourceCrs()
        options = QgsVectorFileWriter.SaveVectorOptions()
        options.driverName = "CSV" if is_table else "GPKG"
        # A field named fid need not be unique.
        options.layerOptions = [] if is_table else ["FID=gridcleave_fid", "SPATIAL_INDEX=NO"]
        transforms = self.context.transformContext()
        kind = QgsWkbTypes.NoGeometry if is_table else QgsWkbTypes.Unknown
        writer = QgsVectorFileWriter.create(path, source.fields(), kind, crs, transforms, options)
        for feature in source.getFeatures(QgsFeatureRequest().setDestinationCrs(crs, transforms)):
            geometry = feature.geometry()
            geometry.convertToStraightSegment()
            feature.setGeometry(geometry)
            if not writer.addFeature(feature):
                raise QgsProcessingException(f'"{source.sourceName()}" could not be copied: {writer.errorMessage()}')
        # This closes the file.
        del writer
        return path

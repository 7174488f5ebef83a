"""The algorithms in a project: its layers and selections, the log, progress, cancelling, and the loaded results."""

import time
from pathlib import Path

import processing
import pytest
from gridcleave_processing.command import SETTING
from gridcleave_processing.styles import INSIDE
from osgeo import gdal
from processing.core.ProcessingConfig import ProcessingConfig
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsGeometry,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingFeedback,
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelChildParameterSource,
    QgsProject,
    QgsRasterLayer,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import Qt

EXAMPLES = Path(__file__).parents[3] / "examples"
HEATH, ISLAND = str(EXAMPLES / "heath.tif"), str(EXAMPLES / "island.tif")
TEMPORARY = "TEMPORARY_OUTPUT"


class Log(QgsProcessingFeedback):
    def __init__(self):
        super().__init__()
        self.warnings = []

    def pushWarning(self, warning):
        self.warnings.append(warning)


@pytest.fixture
def project():
    yield QgsProject.instance()
    QgsProject.instance().clear()


@pytest.fixture
def stand_in(tmp_path):
    """Makes a shell script the command, through the setting."""

    def use(script):
        path = tmp_path / "a stand-in"
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        ProcessingConfig.setSettingValue(SETTING, str(path))
        return path

    yield use
    ProcessingConfig.setSettingValue(SETTING, "")


def test_only_the_selected_features_count(project):
    cores = project.addMapLayer(QgsVectorLayer(str(EXAMPLES / "heath-cores.geojson"), "cores"))
    chosen = list(cores.getFeatures())[1:3]
    cores.selectByIds([feature.id() for feature in chosen])
    sites = QgsProcessingFeatureSourceDefinition(cores.id(), selectedFeaturesOnly=True)
    results = processing.run("gridcleave:network", {"MAP": HEATH, "SITES": sites, "TABLE": TEMPORARY})
    _, link = Path(results["TABLE"]).read_text().splitlines()
    assert link.split(",")[:2] == [feature["name"] for feature in chosen]


def test_tables_of_points_are_sites_and_weights():
    clinics, homes = (QgsVectorLayer(str(EXAMPLES / f"valley-{name}.csv")) for name in ("clinics", "homes"))
    values = {"MAP": str(EXAMPLES / "valley.tif"), "WALK": "tobler", "LEVELS": "1e9", "TABLE": TEMPORARY}
    results = processing.run(
        "gridcleave:costdistance", {**values, "SITES": clinics, "WEIGHTS_POINTS": homes, "WEIGHTS_FIELD": "people"}
    )
    served = {row["zone"]: float(row["weight"]) for row in QgsVectorLayer(results["TABLE"]).getFeatures()}
    assert served.keys() == {clinic["name"] for clinic in clinics.getFeatures()}
    assert sum(served.values()) == sum(float(home["people"]) for home in homes.getFeatures())


def test_a_rule_names_a_scratch_layer_and_its_field(project):
    heath = QgsRasterLayer(HEATH)
    cover = project.addMapLayer(
        QgsVectorLayer(f"Polygon?crs={heath.crs().authid()}&field=toll:double", "my tolls", "memory")
    )
    feature = QgsFeature(cover.fields())
    feature.setGeometry(QgsGeometry.fromRect(heath.extent()))
    feature["toll"] = 7
    cover.dataProvider().addFeatures([feature])
    values = {"MAP": heath, "FROM_TEXT": "0,0", "TO_TEXT": "0,9", "UNITS": "cells", "COSTS_RULES": "1\n2 * tolls"}
    results = processing.run("gridcleave:route", {**values, "LAYER": ["tolls", "my tolls", "toll"]})
    assert "cost 126," in results["SUMMARY"]


def test_any_raster_of_gdal_is_a_map_and_keeps_the_crs_that_the_user_gave_it(tmp_path):
    gdal.Translate(str(tmp_path / "heath.vrt"), HEATH)
    layer = QgsRasterLayer(str(tmp_path / "heath.vrt"))
    layer.setCrs(QgsCoordinateReferenceSystem("EPSG:32633"))
    results = processing.run("gridcleave:costdistance", {"MAP": layer, "FROM_TEXT": "0,0", "RASTER": TEMPORARY})
    assert QgsRasterLayer(results["RASTER"]).crs().authid() == "EPSG:32633"


def test_results_load_with_their_styles(project):
    values = {"MAP": HEATH, "FROM_TEXT": "100,100+5", "TO_TEXT": "border", "PRICE": "length"}
    processing.runAndLoadResults("gridcleave:cut", {**values, "SHAPES": TEMPORARY, "RASTER": TEMPORARY})
    processing.runAndLoadResults("gridcleave:melt", {"MAP": ISLAND, "RULE": "flood", "RASTER": TEMPORARY})
    styles = sorted(layer.renderer().type() for layer in project.mapLayers().values())
    assert styles == ["paletted", "singleSymbol", "singleSymbol", "singlebandpseudocolor"]
    (inside,) = project.mapLayersByName("Barrier: inside")
    assert inside.renderer().symbol().color().name() == INSIDE


def test_a_model_hands_one_result_to_the_next():
    model, Source = QgsProcessingModelAlgorithm("chain"), QgsProcessingModelChildParameterSource
    common = {"RULE": Source.fromStaticValue("flood")}
    for name, heights in [
        ("first", Source.fromStaticValue(ISLAND)),
        ("second", Source.fromChildOutput("first", "RASTER")),
    ]:
        step = QgsProcessingModelChildAlgorithm("gridcleave:melt")
        step.setChildId(name)
        for parameter, source in {**common, "MAP": heights}.items():
            step.addParameterSources(parameter, [source])
        model.addChildAlgorithm(step)
    results = processing.run(model, {})["CHILD_RESULTS"]
    assert results["second"]["SUMMARY"].splitlines()[0] == results["first"]["SUMMARY"].splitlines()[0]


def test_an_error_stops_the_algorithm_and_no_way_is_a_warning():
    values = {"MAP": HEATH, "FROM_TEXT": "0,0", "TO_TEXT": "0,9"}
    with pytest.raises(QgsProcessingException, match=r"(?s)--costs.*\$\(date\)"):
        processing.run("gridcleave:route", {**values, "COSTS_RULES": "$(date)"})
    log = Log()
    processing.run("gridcleave:route", {**values, "SOLID_TEXT": "0,9"}, feedback=log)
    assert any("Unreachable" in warning for warning in log.warnings)


def test_the_command_tells_its_progress():
    log, shares = Log(), []
    log.progressChanged.connect(shares.append, type=Qt.DirectConnection)
    processing.run("gridcleave:melt", {"MAP": ISLAND, "RULE": "flood"}, feedback=log)
    assert shares
    assert log.warnings == []


def test_warnings_come_as_the_command_runs_and_cancelling_stops_it(stand_in):
    stand_in("echo 'warning: odd' >&2; echo 'progress: 40' >&2; exec sleep 600")
    log, began = Log(), time.monotonic()
    log.progressChanged.connect(log.cancel, type=Qt.DirectConnection)
    assert processing.run("gridcleave:melt", {"MAP": ISLAND}, feedback=log) == {}
    assert (log.warnings, log.progress()) == (["warning: odd"], 40)
    assert time.monotonic() - began < 500


def test_a_missing_command_names_the_setting(stand_in):
    stand_in("").unlink()
    with pytest.raises(QgsProcessingException, match=r"not found.*Providers"):
        processing.run("gridcleave:melt", {"MAP": ISLAND})

"""The algorithms in Processing's own dialogs: a batch, and a click on the map."""

from pathlib import Path

import pytest
from processing.gui import ParametersPanel
from processing.gui.AlgorithmDialog import AlgorithmDialog
from processing.gui.BatchAlgorithmDialog import BatchAlgorithmDialog
from processing.tools import dataobjects
from qgis.core import QgsApplication, QgsPointXY, QgsProject, QgsRasterLayer
from qgis.gui import QgsMapCanvas
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QPoint, Qt
from qgis.PyQt.QtTest import QTest
from qgis.PyQt.QtWidgets import QToolButton

HEATH = str(Path(__file__).parents[3] / "examples" / "heath.tif")


@pytest.fixture
def own():
    """Takes widgets, and deletes them after the test, or they would outlive the application."""
    widgets = []
    yield lambda widget: widgets.append(widget) or widget
    for widget in reversed(widgets):
        sip.delete(widget)
    QgsProject.instance().clear()


def algorithm(name):
    return QgsApplication.processingRegistry().createAlgorithmById(f"gridcleave:{name}")


@pytest.mark.parametrize("name", ["route", "costdistance", "cut"])
def test_a_batch_runs_each_of_its_rows(own, tmp_path, name):
    dialog = own(BatchAlgorithmDialog(algorithm(name)))
    panel, starts = dialog.mainWidget(), ["20,20", "90,60"]
    panel.addRow(len(starts) - panel.batchRowCount())
    for row, start in enumerate(starts):
        values = {"MAP": HEATH, "FROM_TEXT": start, "TO_TEXT": "border"}
        for wrapper in filter(None, panel.wrappers[row]):
            if value := values.get(wrapper.parameterDefinition().name()):
                wrapper.setParameterValue(value, dataobjects.createContext())
        panel.tblParameters.cellWidget(row + 1, panel.parameter_to_column["RASTER"]).setValue(f"{tmp_path}/{row}.tif")
    panel.checkLoadLayersOnCompletion.setChecked(False)
    dialog.runAlgorithm()
    assert len({path.read_bytes() for path in tmp_path.glob("*.tif")}) == len(starts)


def test_a_click_on_the_map_is_the_source(own, monkeypatch, tmp_path):
    heath, canvas = QgsProject.instance().addMapLayer(QgsRasterLayer(HEATH, "heath")), own(QgsMapCanvas())
    canvas.setDestinationCrs(heath.crs())
    canvas.resize(600, 600)
    canvas.show()
    canvas.setExtent(heath.extent())
    window = {"mapCanvas": lambda _: canvas, "browserModel": lambda _: None, "activeLayer": lambda _: None}
    monkeypatch.setattr(ParametersPanel, "iface", type("Window", (), window)())
    dialog = own(AlgorithmDialog(algorithm("costdistance")))
    dialog.mainWidget().wrappers["FROM_POINT"].wrappedWidget().findChild(QToolButton).click()
    pixel = QPoint(200, 330)
    QTest.mouseClick(canvas.viewport(), Qt.LeftButton, pos=pixel)
    values = dialog.mainWidget().createProcessingParameters() | {"RASTER": f"{tmp_path}/costs.tif"}
    assert dialog.algorithm().run(values, dataobjects.createContext(), dialog.createFeedback())[1]
    clicked = QgsPointXY(canvas.getCoordinateTransform().toMapCoordinates(pixel))
    costs = QgsRasterLayer(values["RASTER"])
    assert costs.dataProvider().sample(clicked, 1) == (0, True)

"""Starts QGIS with no screen, an empty profile, and the command that GRIDCLEAVE names on the path."""

import os
import sys
from pathlib import Path

import gridcleave_processing
import pytest
from processing.core.Processing import Processing
from qgis.core import QgsApplication


@pytest.fixture(scope="session", autouse=True)
def qgis(tmp_path_factory):
    folders = [str(Path(program).parent) for program in (os.environ["GRIDCLEAVE"], sys.executable)]
    os.environ.update(
        QT_QPA_PLATFORM="offscreen",
        # Or QGIS leaves statistics beside the examples.
        GDAL_PAM_ENABLED="NO",
        QGIS_CUSTOM_CONFIG_PATH=str(tmp_path_factory.mktemp("profile")),
        QGIS_PLUGINPATH=str(Path(__file__).parents[1]),
        # qgis_process takes its packages from the first Python on the path.
        PATH=os.pathsep.join([*folders, os.environ["PATH"]]),
    )
    application = QgsApplication([], True)
    application.initQgis()
    Processing.initialize()
    plugin = gridcleave_processing.classFactory(None)
    plugin.initGui()
    yield
    plugin.unload()

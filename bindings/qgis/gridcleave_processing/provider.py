"""The toolbox's entry, and its one setting."""

from __future__ import annotations

from processing.core.ProcessingConfig import ProcessingConfig, Setting
from qgis.core import QgsProcessingProvider

from .algorithm import Algorithm
from .command import SETTING, SETTING_LABEL
from .jobs import JOBS


class Provider(QgsProcessingProvider):
    def id(self) -> str:
        return "gridcleave"

    def name(self) -> str:
        return "gridcleave"

    def load(self) -> bool:
        ProcessingConfig.settingIcons[self.name()] = self.icon()
        setting = Setting(self.name(), SETTING, SETTING_LABEL, "", valuetype=Setting.FILE, validator=lambda _: None)
        ProcessingConfig.addSetting(setting)
        setting.read()
        self.refreshAlgorithms()
        return True

    def unload(self) -> None:
        ProcessingConfig.removeSetting(SETTING)

    def loadAlgorithms(self) -> None:
        for job in JOBS:
            self.addAlgorithm(Algorithm(job))

    def supportsNonFileBasedOutput(self) -> bool:
        return False

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        return ["tif", "asc"]

    def supportedOutputVectorLayerExtensions(self) -> list[str]:
        return ["gpkg", "geojson"]

"""The gridcleave command as QGIS Processing algorithms."""

from __future__ import annotations

from qgis.core import QgsApplication

from .provider import Provider


class Plugin:
    """QGIS calls `initGui`, and `qgis_process` calls `initProcessing`."""

    provider: Provider | None = None

    def initProcessing(self) -> None:
        if self.provider is None:
            self.provider = Provider()
            QgsApplication.processingRegistry().addProvider(self.provider)

    def initGui(self) -> None:
        self.initProcessing()

    def unload(self) -> None:
        QgsApplication.processingRegistry().removeProvider(self.provider)
        self.provider = None


def classFactory(_interface: object) -> Plugin:
    return Plugin()

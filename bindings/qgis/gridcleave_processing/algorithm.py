"""One job as an algorithm."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingOutputString,
    QgsProcessingParameterRasterLayer,
)

from . import command, styles
from .flags import advanced
from .inputs import Inputs
from .jobs import Job


class Algorithm(QgsProcessingAlgorithm):
    def __init__(self, job: Job) -> None:
        super().__init__()
        self.job = job
        self.folder: str | None = None

    def createInstance(self) -> Algorithm:
        return Algorithm(self.job)

    def name(self) -> str:
        return self.job.name.replace("-", "")

    def displayName(self) -> str:
        return self.job.title

    def shortHelpString(self) -> str:
        return f"{self.job.about}\n\nWhat is left empty has the command's default. Each tooltip names its flag."

    def tags(self) -> list[str]:
        return self.job.tags.split(", ")

    def initAlgorithm(self, _configuration: object = None) -> None:
        self.addParameter(QgsProcessingParameterRasterLayer("MAP", self.job.map_label))
        for flag in (*self.job.common, *self.job.rare, *self.job.outputs):
            for definition in flag.definitions():
                definition.setHelp(f"gridcleave {self.job.name} --{flag.flag}")
                self.addParameter(advanced(definition) if flag in self.job.rare else definition)
        self.addOutput(QgsProcessingOutputString("SUMMARY", "The answer in words"))

    def prepareAlgorithm(self, _values: object, context: QgsProcessingContext, _feedback: object) -> bool:
        # Only the main thread may ask the project.
        self.folder = (context.project() and context.project().homePath()) or None
        return True

    def processAlgorithm(
        self, values: dict[str, Any], context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> dict[str, str]:
        inputs = Inputs(self, values, context)
        arguments = [self.job.name, inputs.raster_file(inputs.map)]
        for flag in (*self.job.common, *self.job.rare):
            arguments += flag.arguments(inputs)
        paths = {output: path for output in self.job.outputs if (path := output.path(inputs))}
        arguments += [f"--{output.flag}={Path(path).absolute()}" for output, path in paths.items()]
        summary = command.run(arguments, self.folder, feedback)
        if summary is None:
            context.setLayersToLoadOnCompletion({})
            return {}
        for output, path in paths.items():
            styles.load(path, output, context)
        return {"SUMMARY": summary, **{output.name: path for output, path in paths.items()}}

"""Failures that are expected. Any other exception is a bug, and propagates."""

from pydantic import ValidationError


class LegomemError(Exception):
    """A failure whose message names the cause and, where there is one, the remedy."""


class ToolError(LegomemError):
    """A call could not be carried out. The model reads the message and tries something else."""


class Doubt(ToolError):
    """Something was sent, and no answer came: it may or may not have taken effect."""


class ModelError(LegomemError):
    """A model could not be reached or loaded."""


class Outage(ModelError):
    """The model is not serving anyone, so the failure says nothing about the task."""


def explain(error: ValidationError) -> str:
    """One line for a person or a model, without pydantic's links and type codes."""
    problems = (
        (".".join(map(str, problem["loc"])), problem["msg"].removeprefix("Value error, "))
        for problem in error.errors()
    )
    return "; ".join(f"{where}: {what}" if where else what for where, what in problems)

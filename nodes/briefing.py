"""The words of briefs and reports. Live work and remembered work share them, so they look alike."""

from collections.abc import Iterable, Sequence

from legomem.errors import ModelError
from legomem.models.chat import chat_model
from legomem.nodes.context import Settings
from legomem.nodes.state import Assignment


def window(model: str) -> int:
    try:
        return chat_model(model).window
    except ModelError:  # the next question reports it, and a resume goes on with what fits this
        return 8_000


def room(model: str, share: int) -> int:
    """The characters in one part in `share` of a model's window."""
    return window(model) * 3 // share


def background(settings: Settings, other_files: Iterable[str]) -> str:
    today = f"It is {settings.clock:%A %Y-%m-%d %H:%M}. The user is {settings.user}."
    return join(today, section("Also in the workspace", other_files))


def section(title: str, lines: Iterable[str]) -> str:
    body = "\n".join(lines)
    return f"{title}:\n{body}" if body else ""


def join(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def report(agent: str, text: str, upcoming: Sequence[Assignment]) -> str:
    following = (
        f"Next in the plan: {upcoming[0]['agent']}." if upcoming else "The plan is complete."
    )
    return f"{agent} reports: {text}\n{following}"

"""Which text is embedded for an item, and for a query that looks for it."""

from collections.abc import Callable
from dataclasses import dataclass

from legomem.memory.entities import in_plain_words, mask_entities
from legomem.memory.units import TaskMemory, Unit

TASKS = ("tasks",)


@dataclass(frozen=True)
class Indexing:
    """A way to prepare texts for the embedding model."""

    request: Callable[[str], str]
    """Prepares the text of a task, and a query for tasks."""
    other: Callable[[str], str]
    """Prepares any other text."""
    plan_chars: int = 0
    """How much of a task's plan follows its request."""
    has_paraphrases: bool = False
    """Whether a task's paraphrases come before its request."""

    def of_item(self, item: Unit) -> str:
        """Return what is embedded for an item, if anything."""
        if not isinstance(item, TaskMemory):
            return item.search_text(self.other)
        instructions = (subtask.instruction for subtask in item.subtasks)
        plan = " ".join(text for text in instructions if text != item.request)[: self.plan_chars]
        paraphrases = item.paraphrases if self.has_paraphrases else []
        return self.request(" ".join(filter(None, [*paraphrases, item.request, plan])))

    def of_query(self, section: tuple[str, ...], query: str) -> str:
        """Return what is embedded to search a section."""
        return self.request(query) if section == TASKS else self.other(query)


AS_WRITTEN = Indexing(request=str, other=str)
"""The paper's."""

BY_FORM = Indexing(request=mask_entities, other=mask_entities)
"""For the starter bank, whose names and files are nobody's. The first release used it for all."""

BY_JOB = Indexing(request=in_plain_words, other=mask_entities, plan_chars=300, has_paraphrases=True)
"""For learned memories. Names and files tell a user's jobs apart, and a plan rewords its job."""

"""That no text of a memory keeps a secret."""

from legomem.memory.cues import Cues
from legomem.memory.repository import without_secrets
from legomem.memory.units import Step, Subtask, TaskMemory

SAID = "the password is hunter2345"


def test_a_secret_is_masked_in_every_text_of_a_task():
    def texts(kind, *, but):
        """Give each text field, so that a new one is tested too."""
        by_type = {str: SAID, list[str]: [SAID], list[str] | None: [SAID]}
        fields = {name: field.annotation for name, field in kind.model_fields.items()}
        return {n: by_type[held] for n, held in fields.items() if held in by_type and n not in but}

    step = Step(tool="t", args={"text": SAID}, **texts(Step, but={"tool", "fingerprint"}))
    subtask = Subtask(agent="a", steps=[step], **texts(Subtask, but={"agent"}))
    cues = Cues(**texts(Cues, but={"results"}))
    task = TaskMemory(
        subtasks=[subtask], cues=cues, **texts(TaskMemory, but={"author", "outdated", "since"})
    )
    stored = without_secrets(task)
    assert "hunter2345" not in stored.model_dump_json()
    assert stored.subtasks[0].report == "the password is [secret]"

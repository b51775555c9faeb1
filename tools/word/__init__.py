"""Word documents."""

from legomem.tools.tool import Agent
from legomem.tools.word import tools
from legomem.tools.word.reading import read_blocks
from legomem.tools.word.writing import document_bytes

__all__ = ["AGENT", "document_bytes", "read_blocks"]

AGENT = Agent(
    "word",
    "Reads, creates and edits Word documents (.docx), and fills templates.",
    [
        tools.read_document,
        tools.create_document,
        tools.append_to_document,
        tools.replace_text,
        tools.edit_table,
        tools.delete_paragraphs,
        tools.fill_template,
    ],
)

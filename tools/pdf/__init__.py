"""PDFs and images, and conversions between formats."""

from legomem.tools.pdf import tools
from legomem.tools.pdf.reading import read_blocks
from legomem.tools.pdf.writing import page_bytes
from legomem.tools.tool import Agent

__all__ = ["AGENT", "page_bytes", "read_blocks"]

AGENT = Agent(
    "ocr_pdf",
    "Reads text and tables in PDFs and images, writes PDFs and images, converts between formats.",
    [tools.read_pdf, tools.read_table, tools.write_pdf, tools.convert],
)

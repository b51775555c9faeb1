"""PDFs and images, and conversions between formats."""

from legomem.tools.pdf import tools
from legomem.tools.pdf.reading import read_blocks
from legomem.tools.pdf.writing import page_bytes
from legomem.tools.tool import Agent

__all__ = ["AGENT", "page_bytes", "read_blocks"]

AGENT = Agent(
    "ocr_pdf",
    "Converts any file to PDF or another format; reads and writes PDFs and images.",
    [tools.read_pdf, tools.read_table, tools.write_pdf, tools.convert],
)

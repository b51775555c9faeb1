"""The roster of office agents."""

from legomem.tools import calendar, email, excel, pdf, system, word
from legomem.tools.tool import Agent


def office_agents() -> list[Agent]:
    """Word, Excel, Calendar, Email, System and OCR-PDF."""
    return [word.AGENT, excel.AGENT, calendar.AGENT, email.AGENT, system.AGENT, pdf.AGENT]

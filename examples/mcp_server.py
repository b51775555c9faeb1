"""The MCP server that mcp_agent.py starts. Its tide table is invented."""

from mcp.server.fastmcp import FastMCP
from mcp.types import ToolAnnotations

HIGH_WATER = {"Dover": "11:40", "Oban": "06:15"}
server = FastMCP("tides", log_level="ERROR")


@server.tool(annotations=ToolAnnotations(readOnlyHint=True))
def high_water(port: str) -> str:
    """The time of today's high water at a port."""
    if port not in HIGH_WATER:
        raise ValueError(f"The ports are {', '.join(HIGH_WATER)}.")
    return HIGH_WATER[port]


server.run()

"""An agent whose tools come from an MCP server. It needs langchain-mcp-adapters."""

import asyncio
import sys
from pathlib import Path

from langchain_mcp_adapters.client import MultiServerMCPClient
from langchain_mcp_adapters.tools import load_mcp_tools

from legomem import Agent, Context, build_curator, build_team

SERVER = Path(__file__).with_name("mcp_server.py")


async def main():
    tides = {"transport": "stdio", "command": sys.executable, "args": [str(SERVER)]}
    async with MultiServerMCPClient({"tides": tides}).session("tides") as session:
        tools = await load_mcp_tools(session)
        for tool in tools:
            if (tool.metadata or {}).get("readOnlyHint"):  # believe only a server that you trust
                tool.metadata["effect"] = "read"
        agents = [Agent("harbour", "Knows the tides.", tools)]
        team, curator = build_team(agents=agents), build_curator(agents=agents)

        for port in ("Oban", "Dover"):
            request = {"messages": [("user", f"What time is high water at {port}?")]}
            out = await team.ainvoke(request, context=Context(user="harbour"))
            print(f"{out['route']}: {out['answer']}")
            # A verdict should come from a person or a check.
            await curator.ainvoke({"verdicts": [{"run_id": out["run_id"], "ok": True}]})


asyncio.run(main())

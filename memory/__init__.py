"""Procedural memory for any team of agents, on any LangGraph store."""

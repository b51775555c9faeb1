"""A LangGraph team of office agents that learns from its own runs."""

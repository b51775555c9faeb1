"""Verified replay: learning a workflow from a run, matching a request to it, and running it."""

"""Wiring: the team graph and the curation graph."""

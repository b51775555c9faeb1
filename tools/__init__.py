"""The workspace, and the tools of each office app."""

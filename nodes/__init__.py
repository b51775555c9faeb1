"""The nodes of both graphs, one job a file."""

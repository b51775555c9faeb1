"""The names of the ways to recall. Apart from `retrieval`, so that `--help` loads fast."""

from typing import Literal

Variant = Literal["vanilla", "dynamic", "query-rewrite", "synapse", "awm", "none"]
Placement = Literal["both", "planning", "orchestrator", "agents"]

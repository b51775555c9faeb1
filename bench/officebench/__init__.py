"""OfficeBench (Wang et al., arXiv 2407.19056), read from the user's own clone."""

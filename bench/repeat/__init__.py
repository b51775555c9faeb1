"""Repeated work with new values and wordings, and near misses that must not be replayed."""

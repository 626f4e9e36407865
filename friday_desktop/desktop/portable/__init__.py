"""Handlers that serve several platforms through a library."""

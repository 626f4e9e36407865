"""Finds the few texts that fit a request."""

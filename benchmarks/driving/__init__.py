"""Drives real apps on a private desktop."""

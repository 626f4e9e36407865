"""Handlers for macOS."""

"""Handlers for X11."""

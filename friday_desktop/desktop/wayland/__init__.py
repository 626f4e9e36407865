"""Handlers for Wayland."""

"""Accessibility on Linux, over D-Bus."""

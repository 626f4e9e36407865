"""Operates one app, in a process of its own that can be killed."""

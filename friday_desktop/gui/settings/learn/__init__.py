"""The Learn pane."""

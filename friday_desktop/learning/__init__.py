"""Self-directed learning."""

"""Operating apps: the model looks at a window, and sends a batch of actions."""

"""When a plan may be replayed with no model, and how its answer is then worded."""

"""The system's settings that Friday can switch, and switch back."""

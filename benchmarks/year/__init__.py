"""Friday after a year of use."""

"""The compiled loops behind decision diagrams."""

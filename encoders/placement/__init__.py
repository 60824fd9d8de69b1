"""Puzzles whose answer puts objects in some of the cells."""

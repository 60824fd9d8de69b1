"""Zip: one path through every cell, by way of the numbered stops in order."""

from encoders.loops.zip.board import Zip

__all__ = ["Zip"]

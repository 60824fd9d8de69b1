"""Light Up (Akari): bulbs light every cell and never each other."""

from encoders.placement.lightup.board import LightUp

__all__ = ["LightUp"]

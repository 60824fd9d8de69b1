"""Beacon: light every target in exactly its colours."""

from encoders.placement.beacon.board import Beacon
from encoders.placement.beacon.reduction import from_formula

__all__ = ["Beacon", "from_formula"]

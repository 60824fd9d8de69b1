"""Kropki: a Latin square with dots between related neighbours."""

from encoders.numbers.kropki.board import Kropki
from encoders.numbers.kropki.intercalates import Intercalate, silent_intercalates

__all__ = ["Intercalate", "Kropki", "silent_intercalates"]

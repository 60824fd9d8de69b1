"""Tango and Binairo: two symbols, half and half, never three in a row."""

from encoders.shading.tango.board import Tango

__all__ = ["Tango"]

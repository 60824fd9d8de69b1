"""Boards to and from text."""

from satpuzzle.formats import puzzlink, pzprv3, tatham
from satpuzzle.formats.api import dumps, load, load_all, parse, parse_all, save
from satpuzzle.formats.by_fields import PuzzLink
from satpuzzle.formats.decoding import read_lines
from satpuzzle.formats.dimacs import Formula, load_dimacs, parse_dimacs
from satpuzzle.formats.endings import format_of
from satpuzzle.formats.format import Format, cannot_hold, line_format

__all__ = [
    "Format",
    "Formula",
    "PuzzLink",
    "cannot_hold",
    "dumps",
    "format_of",
    "line_format",
    "load",
    "load_all",
    "load_dimacs",
    "parse",
    "parse_all",
    "parse_dimacs",
    "puzzlink",
    "pzprv3",
    "read_lines",
    "save",
    "tatham",
]

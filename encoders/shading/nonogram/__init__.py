"""Nonogram (Picross, Paint by Numbers): runs of ink in each row and column, in any colours."""

from encoders.shading.nonogram.board import Nonogram
from encoders.shading.nonogram.clues import Run
from encoders.shading.nonogram.one_line import settle
from encoders.shading.nonogram.pictures import Picture, from_picture
from encoders.shading.nonogram.reports import Report, report

__all__ = ["Nonogram", "Picture", "Report", "Run", "from_picture", "report", "settle"]

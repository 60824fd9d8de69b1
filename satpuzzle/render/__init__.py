"""Pictures of boards and results, as SVG, PNG and PDF. Matplotlib is loaded on first use."""

from satpuzzle.render.api import draw
from satpuzzle.render.canvas import Canvas
from satpuzzle.render.filling import Filling
from satpuzzle.render.picture import Picture
from satpuzzle.render.plain import plain_drawing
from satpuzzle.render.wording import rules

__all__ = ["Canvas", "Filling", "Picture", "draw", "plain_drawing", "rules"]

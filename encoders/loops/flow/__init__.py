"""Flow and Numberlink: join each pair of labels by paths that share no cell."""

from encoders.loops.flow.board import Flow

__all__ = ["Flow"]

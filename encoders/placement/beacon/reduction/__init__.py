"""3-SAT and not-all-equal 3-SAT as Beacon boards."""

from encoders.placement.beacon.reduction.layout import from_formula

__all__ = ["from_formula"]

reduction = from_formula

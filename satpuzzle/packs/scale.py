"""Which scale a pack's grades are on."""

FIRST = 1  # that of a pack which names none

# Raise this with any change to the level, technique, score, measures or rating that a board gets.
CURRENT = 3

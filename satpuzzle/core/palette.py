"""The colours of all pictures, as `#rrggbb` or `#rrggbbaa`.

A picture lies on its own sheet of paper, so one palette serves light and dark pages alike.
"""

PAPER = "#fcfbf7"
WHITE = "#ffffff"
RULE = "#d3d6dc"  # the lines between cells
SHADE = "#e4e7ec"
MUTED = "#667085"
WALL = "#414a5e"
INK = "#1e2533"  # what the board gives
PEN = "#1b64d1"  # what an answer adds

RED = "#d92d3a"
ORANGE = "#f28c28"
YELLOW = "#f7c625"
GREEN = "#178449"
BLUE = "#2470e0"
PURPLE = "#8a46c9"
PINK = "#e0187f"

# For things that need only be told apart: pale ones to write on, and strong ones to draw with.
PALE = (
    *("#c9b8ee", "#ffd0a1", "#a9cbf7", "#bfe5ae", "#ffa99a", "#eef09a"),
    *("#a5e0d8", "#f3bbdc", "#d5c9b4", "#dfe2e7", "#b4b9e0", "#cfd89f"),
)
STRONG = (
    *(RED, BLUE, GREEN, ORANGE, PURPLE, "#12a5b8"),
    *("#e668ae", "#8c5a33", "#e3bb16", "#27408b", "#86b82f", "#75808f"),
)


def channels(colour: str) -> bytes:
    """Red, green and blue, from 0 to 255."""
    return bytes.fromhex(colour[1:7])


def mix(first: str, second: str, share: float) -> str:
    """The colour that lies a share of the way from the first to the second."""
    pairs = zip(channels(first), channels(second), strict=True)
    return "#" + bytes(round(a + share * (b - a)) for a, b in pairs).hex()


def ink_on(colour: str) -> str:
    """Ink or white, whichever reads better on a colour."""
    red, green, blue = ((channel / 255) ** 2.2 for channel in channels(colour))
    return INK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.22 else WHITE

"""LZString's base 64 form, in which f-puzzles packs its links.

The library lean4url writes it. Reading is done here, since the library's reader takes a bit at a
time, and cannot be stopped at a limit.
"""

from string import ascii_lowercase, ascii_uppercase, digits

import satpuzzle as sp

MAX_PACKED, MAX_TEXT = 20_000, 1_000_000  # characters

# The first codes: a new character follows in 8 bits, or in 16; the text ends.
BYTE, UNIT, END = range(3)

# A code's lowest bit comes first, so the bits are read from the far end, each character reversed.
_ALPHABET = ascii_uppercase + ascii_lowercase + digits + "+/"
_BITS = {ord(mark): f"{value:06b}"[::-1] for value, mark in enumerate(_ALPHABET)}


def unpacked(packed: str) -> str:
    """The text; none, if it is damaged."""
    if len(packed) > MAX_PACKED:
        raise sp.BoardError(f"too large: a link may have {MAX_PACKED:,} characters; give its JSON")
    marks = packed.rstrip("=")
    if len(bits := marks[::-1].translate(_BITS)) != 6 * len(marks):
        return ""
    try:
        units = _expanded(bits)
    except (ValueError, IndexError):  # the bits ran out, or a code names no phrase
        return ""
    if len(units) > MAX_TEXT:
        raise sp.BoardError(f"too large: a link may unpack to {MAX_TEXT:,} characters")
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _expanded(bits: str) -> str:
    """Each code names a phrase, and makes a new one: the phrase before, and this one's start.

    It stops once the text is too long.
    """
    phrases, parts, last = [""] * (END + 1), [], ""
    at, length = len(bits), 0
    while length <= MAX_TEXT:
        end, at = at, at - len(phrases).bit_length()
        if (code := int(bits[at:end], 2)) == END:
            break
        if code < END:
            end, at = at, at - (8 if code == BYTE else 16)
            phrases.append(phrase := chr(int(bits[at:end], 2)))
        else:
            phrase = last + last[0] if code == len(phrases) else phrases[code]
        if last:
            phrases.append(last + phrase[0])
        parts.append(last := phrase)
        length += len(phrase)
    return "".join(parts)


def packed(text: str) -> str:
    from lean4url import LZString

    result: str = LZString().compress_to_base64(text) if len(text) <= MAX_TEXT else ""
    sp.cannot_hold("a link", {"so large a board": not 0 < len(result) <= MAX_PACKED})
    return result

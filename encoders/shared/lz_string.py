"""LZString's base 64 form, through the library lean4url, with its output bounded."""

from lean4url import LZString

import satpuzzle as sp

# The nth code stands for n characters at most, so the first limit bounds the work and the memory:
# about 50 million characters, which the second then refuses.
MAX_PACKED, MAX_TEXT = 20_000, 1_000_000


class _Codec(LZString):  # type: ignore[misc]
    """The library's own last step, which joins surrogates, takes time as the square of the text."""

    def _from_utf16_string(self, units: str) -> str:
        if len(units) > MAX_TEXT:
            return units
        return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def unpacked(packed: str) -> str:
    """The text; none, if it is damaged."""
    if len(packed) > MAX_PACKED:
        raise sp.BoardError(f"too large: a link may have {MAX_PACKED:,} characters; give its JSON")
    text: str = _Codec().decompress_from_base64(packed + "=")  # the reader looks one ahead
    if len(text) > MAX_TEXT:
        raise sp.BoardError(f"too large: a link may unpack to {MAX_TEXT:,} characters")
    return text


def packed(text: str) -> str:
    result: str = _Codec().compress_to_base64(text) if len(text) <= MAX_TEXT else ""
    sp.cannot_hold("a link", {"so large a board": not 0 < len(result) <= MAX_PACKED})
    return result

"""From a user's bytes to lines of text. Every file and standard input come through here."""

import io
import json
import os
import re
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from satpuzzle.core import BoardError

MAX_LINE = 10_000_000  # characters

Source = str | os.PathLike[str] | IO[bytes]

_XML_ENCODING = re.compile(rb"""\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.-]{1,40})""")


def read_lines(source: Source, longest: int = MAX_LINE) -> Iterator[str]:
    """The lines of a file, given by its path or open for bytes, as they are needed.

    Text is UTF-8 unless a byte-order mark or an XML declaration says otherwise. Bytes that are not
    raise `BoardError`, as does a line of over `longest` characters.
    """
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as opened:
            yield from read_lines(opened, longest)
        return
    file: Any = source if hasattr(source, "peek") else io.BufferedReader(source)
    start = file.peek(200)
    declared = _XML_ENCODING.match(start)
    encoding = declared[1].decode() if declared else json.detect_encoding(start)
    try:
        text = io.TextIOWrapper(file, encoding)
    except LookupError:
        raise BoardError(f"line 1: the XML declares an unknown encoding, {encoding}") from None
    try:
        yield from bounded_lines(text, longest)
    finally:
        if not text.closed:
            text.detach()  # or it would close the caller's file


def bounded_lines(file: IO[str], longest: int = MAX_LINE) -> Iterator[str]:
    number = 0
    try:
        for number, line in enumerate(iter(partial(file.readline, longest + 1), ""), 1):
            if len(line) > longest:
                raise BoardError(f"line {number}: too long: the limit is {longest:,} characters")
            yield line
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):  # text is decoded a block ahead of its lines
            number += error.object[: error.start].decode(error.encoding, "ignore").count("\n")
        encoding = getattr(file, "encoding", "").upper().removesuffix("-SIG")
        cause = f"this is not {encoding} text: save it as UTF-8, or as CSV from a spreadsheet"
        raise BoardError(f"line {number + 1}: {cause}") from None

"""Write docs/genres.md and its pictures, from the pencil genres' classes and generated boards."""

import inspect
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import encoders
import satpuzzle as sp
from encoders._catalogue import NAMES, SNIFFED
from satpuzzle.boards.registry import genre_name

PAGE = Path(__file__).with_name("genres.md")
IMAGES = PAGE.with_name("images")
KINDS = sorted(encoders.KINDS.keys() - SNIFFED, key=encoders.KINDS.__getitem__)
OPTIONS = {"battleships": {"fleet": "3 2 2 1 1 1"}}
OPENING = """# Pencil genres

These thirty genres take every verb. Their rules are those of puzz.link, with
[a few exceptions](formats.md#puzzlink-and-pzvjp), but KenKen and Futoshiki follow Simon Tatham's
games. A `?` keeps a clue's place without its number. Each entry has the rules, a sample, the class
with its arguments, and the genre's other names.

```python
import satpuzzle as sp

board = sp.generate("masyu", size=8, seed=1)
link = sp.dumps(board, "url")
print(sp.rules(board), link, sp.solve(sp.parse(link)), sep="\\n")
```

[Formats](formats.md) has the links, files and game IDs.
`python docs/make_genres.py` writes this page.
"""


def rules(kind: str) -> str:
    return inspect.getdoc(sp.board_class(kind)) or ""


def section(board: sp.AnyBoard) -> Iterator[str]:
    kind, name = board.kind, type(board).__name__
    others = NAMES.get(kind, "").replace(" ", ", ")
    source = f"../{encoders.KINDS[kind].replace('.', '/')}.py"
    yield f"### {genre_name(type(board))}\n\n{rules(kind)}\n"
    yield f"![Blank and solved](images/genres/{kind}.svg)\n"
    has_link = any(each.name == "url" for each in board.formats)
    sample = sp.dumps(board, "url" if has_link else "tatham").strip()
    yield (
        f"[`{name}({', '.join(board.fields)})`]({source})" + f", also {others}" * bool(others) + ":"
    )
    yield f"<{sample}>\n" if has_link else f"`{sample}`\n"
    yield f"<details><summary>As text</summary>\n\n```text\n{sp.dumps(board)}```\n\n</details>\n"


def main() -> None:
    boards = [sp.generate(kind, 7, seed=1, **OPTIONS.get(kind, {})) for kind in KINDS]
    lines = [OPENING]
    for family, members in groupby(boards, lambda board: encoders.KINDS[board.kind].split(".")[1]):
        lines += [f"## {family.title()}\n", *(line for each in members for line in section(each))]
    sp.write_atomically(PAGE, "\n".join(lines))
    (IMAGES / "genres").mkdir(exist_ok=True)
    for board in boards:
        sp.draw([board, sp.solve(board)]).save(IMAGES / "genres" / f"{board.kind}.svg")
    solved = [sp.draw(sp.solve(board), title=genre_name(type(board))) for board in boards]
    sp.draw(solved, columns=6).save(IMAGES / "genres.svg")


if __name__ == "__main__":
    main()

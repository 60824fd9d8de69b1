"""How long a player waits: for a page to be built and shown, and for a hint from the engine.

`page` is `sp.page`, with its size. `shown` is from the start of loading that file to the first
frame with the board. `deal` asks the engine for a new board. `hint` is a round trip by HTTP, and
`in Python` is the same hint with no server. Without Playwright and Chromium, `shown` is left out.
"""

import json
import math
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

import satpuzzle as sp
from benchmarks import harness
from satpuzzle.web.dealer import Dealer
from satpuzzle.web.levels import game_of
from satpuzzle.web.playing import site
from satpuzzle.web.server import Server
from tests.web.browser import CHROMIUM

STOPWATCH = """window.shown = new Promise(function look(done) {
    const isThere = document.getElementById("satpuzzle")?.shadowRoot?.querySelector("h1");
    requestAnimationFrame(() => (isThere ? done(performance.now() / 1000) : look(done)));
})"""


@contextmanager
def stopwatch(is_wanted: bool) -> Iterator[Callable[[str], str]]:
    """Gives the best of three times that an address takes to show."""
    if not (is_wanted and CHROMIUM):
        yield lambda _: ""
        return
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        tab.add_init_script(STOPWATCH)

        def once(address: str) -> Any:
            tab.goto(address)
            return tab.evaluate("shown")

        yield lambda address: harness.duration(min(map(once, [address] * 3)))


def start(data: dict[str, Any]) -> dict[str, Any]:
    """The position before a player's first move. A Minesweeper deal has some cells opened."""
    marks: list[int | None] = [None] * len(data.get("spots") or data.get("numbers", ()))
    for cell in data.get("opening", ()):
        marks[cell] = 0
    return {"marks": marks, "pencil": {}, "notes": [], "moves": []}


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("kinds", nargs="*", default=sp.kinds())
    options = parser.parse_args()
    with (
        Server(*site()) as server,
        closing(HTTPConnection("127.0.0.1", server.port)) as connection,
        stopwatch(not options.quick) as shown,
        TemporaryDirectory() as folder,
    ):

        def ask(name: str, body: object) -> Any:
            connection.request(
                "POST", f"/ask/{name}?{urlsplit(server.address).query}", json.dumps(body)
            )
            return json.loads(connection.getresponse().read().splitlines()[-1]).get("answer")

        def row(kind: str) -> list[str]:
            orders = ({"kind": kind, "seed": str(seed)} for seed in count(options.seed))
            ask("level", ticket := {"order": next(orders)})
            board, file = Dealer([], math.inf).board(ticket), Path(folder, f"{kind}.html")
            building, page = harness.timed(sp.page, board)
            file.write_text(page, "utf-8")
            dealing, _ = harness.timed(lambda: ask("level", {"order": next(orders)}))
            game = game_of(board, sp.Budget())
            state = start(game.data())
            ask("hint", asked := {"ticket": ticket, "state": state})
            far, told = harness.timed(ask, "hint", asked, repeat=20)
            near, hint = harness.timed(game.hint, state, repeat=20)
            assert told == json.loads(json.dumps(hint))
            name, size = "{} {}x{}".format(kind, *board.shape), f"{len(page) / 1000:.0f} kB"
            times = map(harness.duration, [dealing, far, near])
            return [name, harness.duration(building), size, shown(file.as_uri()), *times]

        header = "board", "page", "size", "shown", "deal", "hint", "in Python"
        harness.print_table(header, map(row, options.kinds[: 1 if options.quick else None]))
        empty, _ = harness.timed(ask, "hint", None, repeat=50)
        waits = [
            ("the gallery built", harness.duration(harness.timed(site)[0])),
            ("the gallery shown", shown(server.address)),
            ("a question with nothing to do", harness.duration(empty)),
        ]
        harness.print_table(["wait", "time"], waits)


if __name__ == "__main__":
    main()

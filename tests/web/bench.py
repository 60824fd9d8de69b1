"""A game on a page whose state can be read and set, with the engine in this process or none."""

import json
from pathlib import Path

import satpuzzle as sp
from satpuzzle.web.levels import game_of, level
from satpuzzle.web.pages import document


def seated(play, board, *, has_engine=False, **options):
    game = game_of(board, sp.Budget())
    played = level(game_of(board, sp.Budget()), is_guided=not has_engine)
    player = play(document("", Path(__file__).with_suffix(".js"), [game.script], played), **options)
    player.tab.expose_function("engine", lambda state: json.dumps(game.hint(state)))
    return player


def state_of(player):
    return player.tab.evaluate("table.state")


def tally(player):
    return player.tab.locator(".tally").inner_text().replace("\xa0", " ")


def take_advice(player):
    """Asks for the whole hint, and presses its button. Returns what was said on the way."""
    return player.tab.evaluate("""async () => {
        const said = [], notice = table.element.querySelector(".notice");
        for (let label = "Tell me more"; label === "Tell me more"; ) {
            await table.hint();
            said.push(notice.querySelector("p").textContent);
            label = notice.querySelector("button").textContent;
        }
        notice.querySelector("button").click();
        return said;
    }""")

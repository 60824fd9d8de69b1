"""Move puzzles in a real browser."""

import random
from itertools import cycle
from typing import ClassVar

import numpy as np
import pytest

import satpuzzle as sp
from encoders import Pursuit, RushHour, Sokoban
from satpuzzle.web.levels import game_of, level
from satpuzzle.web.moves import game as move_game
from satpuzzle.web.moves import pieces
from tests.web.bench import seated, state_of, take_advice, tally
from tests.web.browser import PHONE

JAM = RushHour(["..B...", "..B.CC", "AAB..D", ".....D", "x.EE..", "......"])
CELLAR = Sokoban(["#######", "#     #", "# $ $ #", "# #@. #", "#  .  #", "#######"])
MAZE = sp.load("examples/boards/pursuit.txt")
ARROWS = {"u": "ArrowUp", "d": "ArrowDown", "l": "ArrowLeft", "r": "ArrowRight", "w": "Space"}
STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1), "w": (0, 0)}
HOSTILE = "<img src=x onerror=alert(1)>"


class Countdown(sp.MoveBoard):
    """Reach 0."""

    kind = "tests._countdown"
    number = sp.Key(sp.NUMBER, 10)

    def start(self):
        return self.number

    def moves(self, position):
        if position > 0:
            yield "down", position - 1
        if position % 3 == 0:
            yield HOSTILE, position // 3
        if position == 10:
            yield "leap", -1

    def won(self, position):
        return position == 0


class Cramped(Sokoban):
    """Other rules, for which Sokoban's script would be wrong."""

    kind = "tests._cramped"
    BANNED: ClassVar = (1, 1)

    def moves(self, position):
        return (each for each in super().moves(position) if each[1].player != self.BANNED)

    def packing(self):
        return None


def moves_of(player):
    return state_of(player)["moves"]


def shown(player):
    """Where each piece is drawn."""
    script = "all => all.map(piece => piece.style.translate.split(' ').map(parseFloat))"
    places = player.tab.locator(".piece").evaluate_all(script)
    return [((*place, 0)[1], place[0]) for place in places]


def slides(plan):
    for before, after in zip(plan.positions, plan.positions[1:], strict=False):
        yield next((was, now) for was, now in zip(before, after, strict=True) if was != now)


def test_rush_hour_is_won_by_drags_clicks_and_keys(play):
    board, ways = sp.generate("rushhour", grade=9, seed=1), cycle(["drags", "clicks", "keys"])
    player = seated(play, board)
    for was, now in slides(sp.solve(board)):
        assert not player.has_won
        far = now.row + now.column - was.row - was.column
        if (way := next(ways)) == "drags":
            player.drag(was.cell(0), now.cell(0))
        elif way == "clicks":
            player.click(was.cell(0), now.cell(0 if far < 0 else now.length - 1))
        else:
            player.keys(was.label.lower(), *[ARROWS[["ud", "lr"][was.across][far > 0]]] * abs(far))
    assert player.notice.endswith("with no hints. 9 moves: the fewest possible.")


def test_a_drag_stops_at_what_is_in_the_way_and_slides_of_one_vehicle_are_one_move(play):
    player = seated(play, JAM)
    player.drag((0, 2), (5, 2))
    player.drag((2, 0), (2, 4))
    assert moves_of(player) == ["B+1"]
    player.drag((4, 2), (4, 4.2), (1, 3.1))
    player.drag((4, 3), (4, 0))
    assert (moves_of(player), tally(player)) == (["B+1", "E-1"], "2 moves · best 4")
    player.drag((4, 1), (4, 2))
    assert moves_of(player) == ["B+1"]
    player.press("Undo")
    assert shown(player) == [each.cell(0) for each in JAM.replay("B+1 E-1")[-1]]


@pytest.mark.parametrize("board", [CELLAR, MAZE], ids=["sokoban", "pursuit"])
def test_a_steered_game_is_won_by_keys_swipes_and_clicks(play, board):
    ways = cycle(["keys", "swipes", "clicks"])
    player, plan = seated(play, board), sp.solve(board)
    for letter, position in zip(map(str.lower, plan.moves), plan.positions[1:], strict=True):
        if (way := next(ways)) == "keys":
            player.keys(ARROWS[letter])
        elif way == "clicks" or letter == "w":
            player.click(position[0])
        else:
            player.drag((0, 0), np.multiply(STEPS[letter], 0.45))
    assert player.notice.endswith(f"{board.amount(plan.cost)}: the fewest possible.")


def test_the_player_walks_to_a_click_and_follows_a_drag_but_never_pushes_from_afar(play):
    player = seated(play, CELLAR)
    player.click((1, 1), (2, 4), (0, 0))
    assert (len(moves_of(player)), shown(player)[0]) == (4, (1, 1))
    assert tally(player).startswith("0 pushes")
    player.drag((1, 1), (2, 1), (2, 2))
    assert moves_of(player)[4:] == ["d", "R"]
    player.keys("Control+z")
    assert shown(player) == [(1, 1), (2, 2), (2, 4)]


def test_a_finger_swipes_and_pieces_glide(play):
    player = seated(play, CELLAR, viewport=PHONE, has_touch=True, is_mobile=True)
    finger = player.tab.context.new_cdp_session(player.tab)
    player.tab.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, options) {
            window.glided = frames.translate;
            return animate.call(this, frames, options);
        };
    }""")
    start, end = ([{"x": x, "y": y}] for x, y in player.pixels([(4, 1), (4, 3)]))
    for kind, points in ("touchStart", start), ("touchMove", end), ("touchEnd", []):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert moves_of(player) == ["r"]
    player.tab.touchscreen.tap(*player.pixels([(2, 5)])[0])
    assert player.tab.evaluate("glided.slice(1)") == ["5px 3px", "5px 2px"]
    assert player.tab.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_hero_waits_by_key_click_or_button(play):
    player = seated(play, Pursuit(["XT...M"], speed=1))
    player.keys("Space")
    player.click((0, 1))
    player.press("wait")
    assert (moves_of(player), shown(player)) == (["W"] * 3, [(0, 1), (0, 2)])


def test_being_caught_is_taken_back_and_progress_survives_a_reload(play):
    player = play(Pursuit(["XT...M"], speed=2))
    assert tally(player) == "0 moves · best 1"
    player.keys("Space", "ArrowRight", "ArrowLeft", "ArrowLeft")
    player.tab.reload()
    assert (player.notice, tally(player)) == ("The monster has caught you.", "2 moves · best 1")
    player.press("Take it back")
    assert shown(player) == [(0, 1), (0, 3)]


FUZZ = """tries => {
    const press = (key) => table.game.key(new KeyboardEvent("keydown", { key }));
    return tries.map((keys) => {
        if (keys) keys.forEach(press);
        else table.restart();
        const pieces = [...table.element.querySelectorAll(".piece")];
        const places = pieces.map((piece) => piece.style.translate.split(" ").map(parseFloat));
        return [places.map(([x, y = 0]) => [y, x]), table.element.dataset.outcome];
    });
}"""


@pytest.mark.parametrize(
    "board",
    [
        JAM,
        Sokoban(["#######", "#     #", "#@$$ .#", "# $ . #", "#   . #", "#######"]),
        MAZE,
        Pursuit(["T..", "...", "X.M"], speed=0),
    ],
    ids=lambda board: board.kind,
)
def test_the_scripts_rules_are_pythons(play, board):
    """Random steps, many of them illegal."""
    rng, position, tries, expected = random.Random(1), board.start(), [], []
    game = game_of(board, sp.Budget())
    for number in range(1, 240):
        letter, legal = rng.choice("udlrw"), dict(board.moves(position))
        keys, names = [ARROWS[letter].replace("Space", " ")], [letter, letter.upper()]
        if isinstance(board, RushHour):
            vehicle = rng.choice(position)
            keys, step = [vehicle.label, *keys], STEPS[letter][vehicle.across]
            names = [f"{vehicle.label}{step:+}"]
        if number % 80 == 0 or board.won(position) or not legal:
            keys, position = None, board.start()
        else:
            position = next((legal[name] for name in names if name in legal), position)
        outcome = "won" if board.won(position) else "" if any(board.moves(position)) else "lost"
        tries.append(keys)
        expected.append((list(game.places(position)), outcome))
    player = seated(play, board, has_engine=True)
    for (places, outcome), (due, end) in zip(
        player.tab.evaluate(FUZZ, tries), expected, strict=True
    ):
        assert (tuple(places[0]), outcome) == (due[0], end)
        assert sorted(map(tuple, places)) == sorted(due)
    assert len({tuple(places) for places, _ in expected}) > 5


@pytest.mark.parametrize("has_engine", [False, True])
def test_a_hint_has_three_strengths_and_fits_where_the_player_stands(play, has_engine):
    player, first = seated(play, CELLAR, has_engine=has_engine), sp.hint(CELLAR)
    player.click((1, 5))
    said = take_advice(player)
    assert said[:2] == [str(first.at("where")), str(first.at("rule"))]
    assert said[2].lower() == str(first).partition(": ")[2].lower()
    assert CELLAR.replay(moves_of(player))[-1] == CELLAR.replay(first.after)[-1]
    player.press("Hint")
    assert player.notice.startswith("Look at the crate")
    assert (player.tab.locator(".outline").count(), player.tab.locator(".arrow").count()) == (1, 0)
    player.press("Hint", "Hint")
    assert player.tab.locator(".arrow").count() == 1


@pytest.mark.parametrize(
    ("board", "has_engine"),
    [(JAM, False), (CELLAR, False), (MAZE, False), (MAZE, True), (Countdown(28), False)],
    ids=lambda each: getattr(each, "kind", each),
)
def test_off_the_plan_hints_and_checks_are_exact(play, board, has_engine):
    player, rng = seated(play, board, has_engine=has_engine), random.Random(2)
    for length in 2, 5, 12:
        moves = []
        for _ in range(length):
            after = board.moves(board.replay(moves)[-1])
            open_ = [name for name, to in after if not board.won(to) and any(board.moves(to))]
            moves += rng.sample(open_, bool(open_))
        due = sp.hint(board, moves)
        player.tab.evaluate("moves => (table.history.push({moves}), table.redo())", moves)
        player.press("Check")
        if due.sort == "deduction":
            assert player.notice.endswith(f"A win is {board.amount(due.remaining)} away.")
            take_advice(player)
            assert sp.hint(board, moves_of(player)).remaining == due.remaining - 1
        else:
            assert player.notice.startswith("This is a dead end")
            player.tab.locator(".choices button").click()
            assert moves_of(player) == moves[: -due.take_back]


def test_the_engine_says_why_it_is_a_dead_end(play):
    player = seated(play, CELLAR, has_engine=True)
    player.keys("w", "a")
    assert take_advice(player) == ["There is no win from here.", str(sp.hint(CELLAR, "uL"))]
    assert moves_of(player) == ["u"]


def test_with_only_a_plan_the_page_claims_nothing_off_it(play, monkeypatch):
    monkeypatch.setattr(pieces, "MOST_DISTANCES", 1)
    monkeypatch.setattr(move_game, "MEGABYTES_FOR_BEST", 1e-3)
    player = seated(play, CELLAR)
    player.keys("w", "a", "w")
    player.press("Check")
    assert "cannot tell" in player.notice
    assert "dead end" not in player.notice
    player.press("Take back 1 push")
    while not player.has_won:
        take_advice(player)
    assert player.notice.endswith(f"{sp.solve(CELLAR).cost} pushes: the fewest possible.")
    player = seated(play, CELLAR, has_engine=True)
    player.keys(*(ARROWS[letter.lower()] for letter in sp.solve(CELLAR).moves))
    assert player.notice.endswith(f"hints. {sp.solve(CELLAR).cost} pushes.")


def test_a_game_with_no_script_and_no_grid_is_won(play):
    player = play(Countdown())
    position = player.tab.locator(".position")
    assert position.inner_text() == "10"
    assert player.tab.locator("details[open] p").all_inner_texts() == ["Reach 0.", "Number: 10."]
    player.button("leap").click()
    assert player.notice == "There is no move left."
    player.button("Take it back").click()
    player.keys("ArrowDown", "ArrowLeft", "7", "2")
    assert position.inner_text() == "3"
    for name in "down", "down", "down":
        player.button(name).click()
    assert player.notice.endswith("5 moves; it can be done in 4.")
    assert player.tab.locator("img").count() == 0


def test_a_variant_plays_by_its_own_rules(play):
    board = Cramped(["#####", "#   #", "#@$.#", "#####"])
    player = seated(play, board)
    assert player.tab.locator(".moves button").all_inner_texts() == ["R"]
    player.keys("ArrowRight")
    assert player.has_won


def test_what_cannot_be_played_is_refused():
    with pytest.raises(sp.PuzzleError, match="the limit is 5,000 positions"):
        sp.page(Countdown(10**6))
    for board in Cramped(["#####", "#@.$#", "#####"]), RushHour(["AA.x"]):
        with pytest.raises(sp.Unsolvable, match="cannot be won"):
            level(game_of(board, sp.Budget()))


@pytest.mark.parametrize(
    "state",
    [None, [], {}, {"moves": "B+1"}, {"moves": [1]}, {"moves": ["A+1"]}, {"moves": [""] * 10**6}],
    ids=range(7),
)
def test_a_state_from_the_page_is_checked(state):
    with pytest.raises(sp.PuzzleError):
        game_of(JAM, sp.Budget()).hint(state)


@pytest.mark.parametrize("kind", ["rushhour", "sokoban", "pursuit", "beacon"])
def test_a_usual_page_is_small(kind):
    assert len(sp.page(sp.generate(kind, seed=3))) < 150_000

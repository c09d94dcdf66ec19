"""The pages say the table's lines, and stay awake to do so."""

import random

import pytest
from playwright.sync_api import expect

from companion.engine import Message, Record
from companion.games import GAMES, replay
from companion.settings import LANGUAGES
from companion.table import pieces
from companion.voice import script
from companion.voice.wording import SEAT_COLOURS, Wording
from tests.browser.devices import HIDE, SPEECH, WAKE_LOCK, hears
from tests.browser.phones import TV
from tests.browser.scenes import NAMES, shuffled_board, shuffled_path
from tests.browser.touch import press, shown

GREETING = "I will call the game."
WORDS = """async ([game, messages]) => {
    const own = (name) => import(new URL(`../lib/${name}`, document.querySelector("[type=module]").src));
    await (await own("games.js")).loadGame(game);
    const { words } = await own("words.js");
    return messages.map((message) => words(message, game));
}"""
PLAYS = "() => document.querySelector('video')?.currentTime > 0"


def take(table, tile):
    """Returns the lines that it caused."""
    known = [line["id"] for line in table.state["said"]]
    state = table.act({"type": "take", "tile": tile})
    return [line["text"] for line in state["said"] if line["id"] not in known]


def listening(phone, table):
    page = phone(script=SPEECH)
    shown(page, table.new_game("tutankhamun", mode="quick"))
    press(page, "Speak the game aloud")
    assert hears(page, GREETING) == [GREETING]
    page.wait_for_function("() => !speechSynthesis.speaking")
    return page


def lines_of(game, deal):
    """All that may be said of a random game, and the name of each piece and card."""
    dice, match = random.Random(3), replay(Record(game, NAMES[:3], {}, tuple(deal())))
    lines = script.begun(match)
    while not match.state.over and len(lines) < 600:
        action = dice.choice(match.state.legal()[:12])
        before, match = match, match.play(action)
        lines += [*script.proposal(before, action), *script.moves(before, match, False)]
    return [
        *(line.message for line in (*lines, *script.standing(match))),
        *(Message("say_enrol_next", "Next: {piece}.", piece=piece) for piece in pieces.of_all()[game]),
        *(Message("say_enrol_next", "Next: {piece}.", piece=piece) for piece in pieces.of_all()["table"]),
        *(Message("say_seated", "{player} plays {colour}.", player="A", colour=hue) for hue in SEAT_COLOURS),
    ]


def test_a_phone_words_each_line_as_the_speaker_does(phone, table):
    table.put("/api/names/table/player/2", {"name": "{East}"})
    table.put("/api/names/tutankhamun/8a", {"icon": "sun"})
    names = table.put("/api/names/kobolde/crystal/3", {"name": "Toadstool"})["names"]
    games = {"tutankhamun": shuffled_path, "kobolde": shuffled_board}
    lines = {game: lines_of(game, deal) for game, deal in games.items()}
    assert {"say_clear", "say_scoring", "say_calls"} <= {
        line.code for each in lines.values() for line in each
    }
    for language in LANGUAGES:
        page = phone(locale=language)
        expect(page.locator(".box").first).to_be_visible()
        for game, messages in lines.items():
            speaker = Wording(language, GAMES[game], names)
            sent = [game, [message.json() | {"text": "not from the catalogue"} for message in messages]]
            assert page.evaluate(WORDS, sent) == [speaker(message) for message in messages]


def test_a_new_move_cuts_stale_talk_but_never_a_scoring(phone, table):
    page = listening(phone, table)
    page.evaluate("window.slow = true")
    first = take(table, "1a")
    hears(page, first[0])
    second = take(table, "8a")
    scoring = hears(page, "scores")[-1]
    third = take(table, "8b")
    expect(page.get_by_role("log")).to_contain_text(" ".join(third))
    page.evaluate("window.slow = false; finish()")
    assert scoring in first and second
    assert hears(page, third[-1]) == [GREETING, first[0], scoring, *third]
    assert page.evaluate("cutOff") == [first[0]]


def test_an_engine_that_hangs_does_not_silence_the_phone(phone, table):
    page = listening(phone, table)
    page.clock.install()
    page.evaluate("window.slow = true")
    lines = take(table, "8a")
    hears(page, lines[0])
    page.evaluate("window.slow = false")
    page.clock.fast_forward(60_000)
    assert hears(page, lines[-1]) == [GREETING, *lines]


def test_after_a_reload_the_switch_is_honest_and_nothing_old_is_said(phone, table):
    page = listening(phone, table)
    take(table, "1a")
    page.reload()
    switch = page.locator(".voice-switch")
    expect(switch).to_have_accessible_name("Touch to hear the game")
    expect(switch).to_have_attribute("aria-pressed", "false")
    unheard = take(table, "8a")
    expect(page.get_by_role("log")).to_have_text(" ".join(unheard))
    page.get_by_role("heading", level=1).tap()
    expect(switch).to_have_attribute("aria-pressed", "true")

    page.evaluate(HIDE, True)
    take(table, "1b")
    page.evaluate(HIDE, False)
    shown(page, table.state)
    lines = take(table, "8b")
    assert hears(page, lines[-1]) == [GREETING, *lines]

    page.reload()
    shown(page, table.state)  # or a first try may miss the switch, and wake the voice
    press(page, "Touch to hear the game")
    expect(switch).to_have_attribute("aria-pressed", "true")
    switch.tap()
    expect(page.get_by_role("log")).to_contain_text(take(table, "8c")[0])
    assert page.evaluate("heard") == [GREETING]


def test_a_games_own_remark_follows_the_tables_lines(phone, table):
    page = listening(phone, table)
    page.evaluate("""async () => {
        const games = await import(new URL("../lib/games.js", document.querySelector("[type=module]").src));
        const game = games.loadedGame("tutankhamun");
        const remark = (before, state) => state.played > before.played && "Well played.";
        game.look = { ...game.look, remark };
    }""")
    lines = take(table, "8a")
    assert hears(page, "Well played.") == [GREETING, *lines, "Well played."]


@pytest.mark.parametrize("path", ["/", "/tv"])
def test_with_no_wake_lock_a_video_plays_while_a_game_goes_on(phone, table, path):
    table.new_game("tutankhamun", mode="quick", start_score=1)
    page = phone(path, size=TV)
    page.wait_for_function(PLAYS)
    expect(page.locator("video")).to_be_in_viewport(ratio=1)
    assert table.act({"type": "take", "tile": "1a"})["over"]
    expect(page.locator("video")).to_have_count(0)


def test_a_wake_lock_is_held_while_a_game_goes_on(phone, table):
    def holds(*released):
        wanted = "(released) => String(locks.map((lock) => lock.released)) === String(released)"
        page.wait_for_function(wanted, arg=list(released))

    page = phone(script=WAKE_LOCK + "window.refuses = true;")
    expect(page.locator(".box").first).to_be_visible()
    expect(page.locator("video")).to_have_count(0)
    table.new_game("tutankhamun", mode="quick", start_score=1)
    page.wait_for_function(PLAYS)
    page.evaluate("window.refuses = false")
    page.get_by_role("heading", level=1).tap()
    holds(False)
    expect(page.locator("video")).to_have_count(0)
    page.evaluate(HIDE, True)
    page.evaluate(HIDE, False)
    holds(True, False)
    take(table, "1a")
    holds(True, True)

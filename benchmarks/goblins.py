"""Kobolde's gestures: the same games with the pad and stickers, and with the tray."""

import random
from collections import Counter
from statistics import mean

from benchmarks.figures import Figure, scaled
from benchmarks.hands import Hands
from companion.bots.thinking import advise
from companion.engine import COLOURS, Record
from companion.games import replay
from companion.sensors.pad import PAD, PadCalibration
from tests.support.on_tray import OnTray, uid_of
from tests.support.stepped import Stepped

PLAYERS = ("North", "East", "South", "West")
FORGETS, FIDGETS, SLIDES = 0.05, 0.05, 0.15
"""Shares of the steps: with no press before them; after lifting the crystal for nothing; slid, not lifted."""


def kobolde(scratch, share):
    games = [_both_ways(scratch / f"kobolde-{seed}", seed) for seed in range(scaled(6, share))]
    each = {key: mean(game[key] for game in games) for key in set().union(*games) | {"asked", "wrong"}}
    least = each["steps"] + each["finds"]
    beside = f"{each['steps']:.1f} steps and {each['finds']:.1f} finds"
    yield Figure("Kobolde with the pad: set-up", f"{each['pad set-up']:.1f}")
    yield Figure("its play: gestures", f"{each['pad play']:.1f}", beside)
    yield Figure(
        "Kobolde with the tray: set-up",
        f"{each['tray set-up']:.1f}",
        "",
        None,
        "none",
        not each["tray set-up"],
    )
    target = "one a step or find, and 1% more"
    yield Figure(
        "its play: gestures",
        f"{each['tray play']:.1f}",
        beside,
        None,
        target,
        each["tray play"] <= 1.01 * least,
    )
    yield Figure(
        "of them, answers to unclear readings", f"{each['asked']:.1f}", f"overrulings: {each['wrong']:.1f}"
    )
    yield Figure("its calibration, once", f"{each['walk']:.1f} colours", f"{each['walk seconds']:.0f} s")


def _both_ways(data, seed):
    chance = random.Random(seed)
    with OnTray(data / "tray", seed) as table:
        began = table.clock.now()
        counts = Counter({"walk": len(table.walk()), "walk seconds": table.clock.now() - began})
        places = table.begin(3)["options"]["places"]
        game = family_game(chance, places, [table.tray.shows(n) for n in sorted(table.tray.places)])
        counts.update(by_tray(hands := Hands(table, chance), game))
        counts.update({"tray set-up": hands.counts["set-up"], "tray play": hands.counts["play"]})
    with Stepped(data / "pad", seed=seed) as table:
        _by_pad(hands := Hands(table, chance), game)
        counts.update({"pad set-up": hands.counts["set-up"], "pad play": hands.counts["play"]})
    steps = sum(action["type"] == "step" for action in game.record.actions)
    counts.update(steps=steps, finds=sum(game.state.scores))
    return counts


def family_game(chance, places, goblins, players=3, **rules):
    """A whole laid game, in which all remember like the medium bot, and step to neighbouring sections."""
    lays = zip(chance.sample(range(1, 17), 16), goblins, strict=True)
    actions = tuple({"type": "lay", "crystal": crystal, "goblin": goblin} for crystal, goblin in lays)
    match = replay(Record("kobolde", PLAYERS[:players], {"places": places, **rules}, actions))
    while not (state := match.state).over:
        choice = (
            chance.choice(state.legal()) if state.by_chance else next(advise(match, "medium", bool)).action
        )
        match = match.play(choice)
    return match


def by_tray(hands, game):
    """Plays a game's steps and finds on a table whose game has begun. Returns how often the tray failed."""
    table, failures, scores = hands.table, Counter(), (0,) * len(game.state.players)
    hands.phase = "set-up" if table.feed_state["asks"] != "step" else "play"
    for action, after in zip(game.record.actions, list(game.states())[1:], strict=True):
        if action["type"] == "step":
            _step_by_tray(hands, action, failures)
        for seat in (seat for seat in after.seats if after.scores[seat] > scores[seat]):
            hands.tap(uid_of(f"player/{seat + 1}"))
        scores = after.scores
        assert tuple(table.feed_state["scores"]) == scores, "a find has not counted"
    return failures


def _step_by_tray(hands, step, failures):
    table, chance, played = hands.table, hands.chance, hands.table.feed_state["played"]
    if table.tray.section and chance.random() < FIDGETS:
        table.carry(table.tray.section, lambda state: False)
        assert table.feed_state["played"] == played, "putting the crystal back has made a step"
        if table.feed_state["prompt"]:
            hands.press("no")
    if chance.random() >= FORGETS:
        hands.press(step["guess"])
    shows, how = table.tray.shows(step["to"]), {"off": 3.0, "arc": 0 if chance.random() < SLIDES else 40}
    for _ in range(10):
        state = table.carry(step["to"], lambda state: state["played"] > played or _wants(state), **how)
        while wants := _wants(state):
            failures["asked"] += wants == "shown"
            state = hands.press(shows if wants == "shown" else step["guess"])
        if state["played"] > played:
            break
        failures["asked"] += 1
        hands.count()  # nothing came, so the crystal is set down again
    assert state["played"] == played + 1 and state["at"] in (None, step["to"]), "the step has gone astray"
    if state["shown"] != shows:
        failures["wrong"] += 1
        table.bench.press("no")
        hands.press(shows)
        table.bench.release("no")


def _wants(state):
    return (state["prompt"] or {}).get("wants")


def _by_pad(hands, game):
    """A gesture that fails is made again, and counted."""
    table = hands.table
    tags, store = table.enrol("kobolde", hands.chance), table.table.store
    table.table.ask(lambda: store.save(store.settings.put(PAD, PadCalibration(None, COLOURS))))
    table.new_game("kobolde", game.record.players)
    sections = [uid for uid, piece in tags.items() if piece == "section"]
    for played, action in enumerate(game.record.actions):
        hands.phase = "set-up" if action["type"] == "lay" else "play"
        while table.run()["played"] == played:
            assert hands.counts.total() < 2000, "a gesture never counts"
            if action["type"] == "lay":
                table.bench.place(sections[played], COLOURS.index(action["goblin"]))
                hands.tap(sections[played])
            for gesture in table.table.game.match.scanner().gestures(action)[action["type"] == "lay" :]:
                hands.make(gesture, tags)
            if action["type"] == "step" and table.run(1)["prompt"]:
                hands.press(game.state.goblins[action["to"] - 1])
    assert tuple(table.feed_state["scores"]) == game.state.scores, "the game has come out otherwise"

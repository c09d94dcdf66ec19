"""Simulated children play quest after quest: how many they come to win, and how long one takes."""

from random import Random
from statistics import mean

from benchmarks.figures import Figure, scaled
from companion.engine import COLOURS, Record
from companion.games import replay
from companion.games.kobolde.quest.scanner import STAY_SECONDS
from companion.voice import script

KEEPS = {"weak": 0.75, "middling": 0.88, "good": 0.96, "perfect": 1.0, "random": 0.0}
"""The chance that a goblin which a child knows outlasts one more visit. These are guesses, not measured."""
FAMILIES = [("weak",), ("middling",), ("good",), ("weak", "good"), ("weak", "middling", "middling", "good")]
SETTLING, COUNTED = 8, 12
"""Of each family's quests, the first are not counted."""
WORDS_A_SECOND, HAND_SECONDS, THINK_SECONDS = 2.5, 5, 4
"""The voice's pace; carrying the magic crystal until it is read; and more for an answer."""


def play(kinds, chance, goblins=None, **options):
    """One quest, on a new board. Returns the match and all its lines."""
    goblins = goblins or chance.choices(COLOURS, k=16)
    match = replay(Record("kobolde", tuple("NESW"[: len(kinds)]), {"mode": "quest", **options}))
    memories, said = [{} for _ in kinds], script.asked(match)
    while not match.state.over:
        view = match.view()
        knows, wanted = memories[view["to_act"]], view["wanted"]
        right = [n for n in view["next"] if wanted and knows.get(n) == wanted]
        to = chance.choice(right or [n for n in view["next"] if n not in knows] or view["next"])
        before, match = match, match.play({"type": "visit", "to": to, "shown": goblins[to - 1]})
        said += script.moves(before, match, False)
        for kind, memory in zip(kinds, memories, strict=True):
            memory[to] = goblins[to - 1]
            for section in [n for n in memory if chance.random() >= KEEPS[kind]]:
                del memory[section]
    return match, [line.message.text for line in said if line.role != "rule"]


def career(kinds, chance):
    """The quests of one family once its levels have settled, each as whether it was won, and its minutes."""
    options = {}
    for number in range(SETTLING + COUNTED):
        match, said = play(kinds, chance, **options)
        end = match.state
        options = {"level": [end.carried(seat)["level"] for seat in end.seats]}
        seconds = len(" ".join(said).split()) / WORDS_A_SECOND + THINK_SECONDS * len(end.recalls())
        if number >= SETTLING:
            yield bool(end.winners), (seconds + (HAND_SECONDS + STAY_SECONDS) * len(end.history)) / 60


def won(scratch, share):
    for kinds in FAMILIES:
        quests = [quest for seed in range(scaled(25, share)) for quest in career(kinds, Random(seed))]
        wins, minutes = map(mean, zip(*quests, strict=True))
        holds = 0.6 <= wins <= 0.85 and 8 <= minutes <= 12
        what = f"{len(quests)} quests: {', '.join(kinds)}"
        yield Figure(what, f"{wins:.0%} won", f"{minutes:.1f} min", None, "60 to 85%, 8 to 12 min", holds)
    count = scaled(300, share)
    wins = mean(bool(play(["random"], Random(seed), level=[0])[0].state.winners) for seed in range(count))
    yield Figure(
        f"{count} quests at random, easiest level", f"{wins:.0%} won", target="under 10%", holds=wins < 0.1
    )

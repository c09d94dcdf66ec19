"""What the table says in a whole game: how long it takes, how much only echoes, and what Whisper hears.

python3 -m systemd.piper .piper en_US-ljspeech-medium
    python3 -m venv .whisper && .whisper/bin/pip install torch==2.13.0 transformers

set up Piper and Whisper; `BOARDSIDE_PIPER` and `BOARDSIDE_WHISPER` name other folders. Whisper hears windows
of up to 30 s with no prompt and five beams: with one it often stops after a sentence. Its transcript is
aligned with `said` word by word, and a name or a number counts only in its place and spelt right.
"""

import json
import os
import random
import re
import subprocess
import sys
from collections import Counter
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.goblins import family_game
from companion.bots import thinking
from companion.engine import Record
from companion.games import replay
from companion.games.tutankhamun.narrator import NAMES
from firmware.speaker.sound import Sound
from firmware.speaker.voices import Voices
from tests.store.games import shuffled_path
from tests.support.plays import COLOURS
from tests.support.rigged import Rigged
from tests.support.served import Served, until

CHECKOUT = Path(__file__).resolve().parents[1]
PIPER = Path(os.environ.get("BOARDSIDE_PIPER") or CHECKOUT / ".piper")
WHISPER = Path(os.environ.get("BOARDSIDE_WHISPER") or CHECKOUT / ".whisper") / "bin/python"
HOMES = {"Piper": PIPER, "espeak-ng": Path(os.devnull)}
PLAYERS = ("Emma", "David", "Lucy", "Peter")
_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
NUMBERS = {word: str(number) for number, word in enumerate(_COUNTING.split())}
WINDOW = 30
"""Seconds that Whisper hears at once."""
ECHO = re.compile(
    r"took|say_(goes|right|wrong|go_on|turn|turn_next|turn_now|turn_over)|arrived|do_(step|mask|lid|pass|keep).*"
)
"""The codes of lines that only repeat what a hand or the pendulum has just shown, or say whose turn it is."""
GRID = [[x, y] for y in (90, 30, -30, -90) for x in (-90, -30, 30, 90)]


def missing(path, what):
    """A row that cannot run has missed its target."""
    return [] if path.exists() else [Figure(what, f"no {path}: see benchmarks/talk.py", holds=False)]


@cache
def actions(seed, players):
    """A game of the medium bot against itself. Random moves leap far, and would make it short."""
    match = replay(Record("tutankhamun", players, actions=tuple(shuffled_path(seed))))
    while not match.state.over:
        *_, advice = thinking.advise(match, "medium", lambda: False)
        match = match.play(advice.action)
    return match.record.actions


def spoken(scratch, voice):
    """Each line of a served game, from the start of the table, as its text and its sound."""
    folder, lines = scratch / voice, {}
    flags = ("--reader", "none", "--pins", "none", "--voice", f"wav:{folder}/wav")
    folder.mkdir()
    with Served(folder / "data", *flags, env={"BOARDSIDE_PIPER": str(HOMES[voice])}) as table:
        states = [table.state, table.new_game("tutankhamun", PLAYERS)]
        states += map(table.act, actions(1, PLAYERS))
        for state in states:
            lines |= {line["id"]: line["text"] for line in state["said"]}
        until(lambda: len(list(folder.glob("wav/*.wav"))) >= len(lines), 600)
        check_voice(table, voice)
    sounds = [Sound.from_wav(path.read_bytes()) for path in sorted(folder.glob("wav/*.wav"))]
    return list(zip(lines.values(), sounds, strict=True))


def check_voice(table, voice):
    """espeak-ng must not have stood in for Piper."""
    [found] = (each for each in table.get("/api/doctor")["findings"] if each["part"] == "speaker")
    assert found["message"]["text"].startswith(voice) and "Piper does" not in table.log.read_text(), found


_games = {}


def game(scratch, voice):
    """Both rows are about the same talk."""
    if voice not in _games:
        _games[voice] = spoken(scratch, voice)
    return _games[voice]


def length(scratch, share):
    what = f"all the talk of a brief Tutankhamun game of {len(PLAYERS)}"
    lacking = missing(PIPER, what)
    yield from lacking
    for voice in ["espeak-ng"] if lacking else HOMES:
        lines = game(scratch, voice)
        seconds = sum(sound.seconds for _, sound in lines)
        own = f"{seconds:.0f} s in {len(lines)} lines"
        yield Figure(f"{what}, {voice}", own, target="under 300 s", holds=seconds < 300)


def whole_games(seed):
    """By what they are called: the game, its players, its options and its actions."""
    chance = random.Random(seed)
    laid = family_game(chance, GRID, chance.choices(COLOURS, k=len(GRID)))
    on_tray, states = [], list(laid.states())
    for action, before, after in zip(laid.record.actions, states, states[1:], strict=False):
        on_tray += [action | {"shown": after.showing()}] if action["type"] == "step" else []
        on_tray += [{"type": "find", "seat": n} for n in after.seats if after.scores[n] > before.scores[n]]
    return {
        "Tutankhamun": ("tutankhamun", PLAYERS, {}, actions(seed, PLAYERS)),
        "Kobolde with stickers": ("kobolde", laid.record.players, {}, laid.record.actions),
        "Kobolde on the tray": ("kobolde", laid.record.players, {"mode": "tray", "places": GRID}, on_tray),
    }


def transcript(table, game_id, players, options, moves):
    """The lines of a game, with nothing cut."""
    last = table.state["said"][-1]["id"]
    states = [table.new_game(game_id, players, **options), *map(table.act, moves)]
    return list(
        {line["id"]: line for state in states for line in state["said"] if line["id"] > last}.values()
    )


def echoes(scratch, share):
    """Each game is played twice by the same people, who are taught only the first time."""
    voices = Voices(HOMES["espeak-ng"], scratch)
    for what, played in whole_games(1).items():
        with Rigged(scratch / what, sensors=False) as table:
            for which in ("first", "later"):
                lines = transcript(table, *played)
                seconds = sum(voices.make(line["text"], "en", ahead=False).seconds for line in lines)
                echoing = sum(bool(ECHO.fullmatch(line["code"])) for line in lines)
                own = f"{echoing} of {len(lines)} lines only echo: {echoing / len(lines):.0%}"
                yield Figure(f"{what}, a brief {which} game", own, f"{seconds:.0f} s by espeak-ng")


def windows(lines):
    """Whole lines, one after another as the speaker plays them."""
    text, sound = "", Sound(b"")
    for more, its in lines:
        if sound.seconds + its.seconds > WINDOW:
            yield text, sound
            text, sound = "", Sound(b"")
        text, sound = f"{text} {more}", Sound(sound.samples + its.samples, its.rate)
    yield text, sound


def words(text):
    """Case, punctuation and the way a number is written do not count. Spelling does."""
    return [NUMBERS.get(word, word) for word in re.findall(r"[a-z]+|\d+", text.lower())]


def tally(said, heard):
    """For each name and number that was said: its kind, itself, and what was heard if that is not it."""
    kinds = {name.lower(): "players" for name in PLAYERS} | {
        name.text.lower(): "tiles" for name in NAMES.values()
    }
    ours, theirs = words(said), words(heard)
    for change, start, end, its_start, its_end in SequenceMatcher(None, ours, theirs, False).get_opcodes():
        for word in ours[start:end]:
            if kind := "numbers" if word.isdigit() else kinds.get(word):
                yield kind, word, None if change == "equal" else " ".join(theirs[its_start:its_end])


def transcripts(scratch, sounds):
    paths = [scratch / f"{number}.wav" for number in range(len(sounds))]
    for path, sound in zip(paths, sounds, strict=True):
        path.write_bytes(sound.wav())
    listen = [WHISPER, "-I", Path(__file__).with_name("listen.py"), *paths]
    return json.loads(subprocess.run(listen, stdout=subprocess.PIPE, check=True).stdout)


def understood(scratch, share):
    what = "names and numbers that Whisper recovers"
    if lacking := missing(PIPER, what) or missing(WHISPER, what):
        yield from lacking
        return
    for voice in HOMES:
        lines = list(windows(game(scratch, voice)))
        lines = lines[: max(1, round(share * len(lines)))]
        heard = transcripts(scratch, [sound for _, sound in lines])
        counted = [each for (said, _), text in zip(lines, heard, strict=True) for each in tally(said, text)]
        total = Counter(kind for kind, _, _ in counted)
        right = Counter(kind for kind, _, instead in counted if instead is None)
        misses = Counter(f"{word} → {instead or '…'}" for _, word, instead in counted if instead is not None)
        print(f"{voice} was misheard: {dict(misses.most_common(15))}", file=sys.stderr)
        part = right.total() / total.total()
        kinds = ", ".join(f"{kind} {right[kind]} of {total[kind]}" for kind in sorted(total))
        figure = Figure(f"{what}, {voice}", f"{part:.1%}: {kinds}")
        yield figure._replace(target="95% at least", holds=part >= 0.95) if voice == "Piper" else figure

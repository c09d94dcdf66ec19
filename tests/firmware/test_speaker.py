"""The real espeak-ng, aplay and amixer. Only the sound card is emulated."""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from firmware.speaker import Utterance, open_speaker, outputs, stream
from firmware.speaker import speaker as queueing
from tests.firmware.harness import until
from tests.firmware.voices import children, is_gone, needs_espeak, peak, written
from tests.support.rigged import Rigged
from tests.support.served import command
from tests.support.sound_card import DOZES_AFTER, RATE, STICKS_AFTER, SoundCards

pytestmark = needs_espeak

MOVE, CLEAR, SCORE, TURN = LINES = (
    "North takes Scarab.",
    "Clear Cat and Jar.",
    "Scarab scores. North gets 8. East gets 4.",
    "East, your turn.",
)


@pytest.fixture(autouse=True, scope="module")
def only_espeak(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BOARDSIDE_PIPER", str(tmp_path_factory.mktemp("no-piper")))
        patch.delenv("BOARDSIDE_SPEAKER", raising=False)
        yield


@pytest.fixture(scope="module")
def sounds(tmp_path_factory, only_espeak):
    return dict(zip(LINES, written(tmp_path_factory.mktemp("lines") / "wav", *LINES), strict=True))


@pytest.fixture
def cards(tmp_path, monkeypatch):
    with SoundCards(tmp_path) as cards:
        for name, value in cards.environment.items():
            monkeypatch.setenv(name, value)
        yield cards


@pytest.fixture
def speaker(cards, tmp_path):
    with open_speaker("auto", tmp_path / "cache", root=cards.root) as speaker:
        yield speaker


@pytest.fixture
def clock(monkeypatch):
    """The speaker's time passes only when a test adds to `now`."""
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    for module in (outputs, queueing, stream):
        monkeypatch.setattr(module, "time", clock)
    return clock


@pytest.fixture
def heard(speaker, sounds):
    """Each line that a card has played, once all is said; in brackets if it was cut short."""

    starts = {whole[:6000]: text for text, whole in sounds.items()}

    def names(samples):
        while found := re.search(b"|".join(map(re.escape, starts)), samples):
            text, samples = starts[found[0]], samples[found.start() :]
            whole = samples.startswith(sounds[text])
            yield text if whole else f"({text})"
            samples = samples[len(sounds[text] if whole else found[0]) :]

    def heard(card):
        until(lambda: speaker.finish(20) and card.played and card.played[-1].ended)
        return list(names(b"".join(talk.samples for talk in card.played)))

    return heard


def status(speaker):
    finding = speaker.examine()
    assert finding.part == "speaker"
    return finding.status, finding.message.code


def hold(speaker, card, *lines):
    """Returns when the first of them is sounding, and stays so."""
    card.running.clear()
    speaker.say(lines, cut=False)
    until(lambda: card.played and len(card.played[-1].samples) >= STICKS_AFTER)


def test_lines_are_played_whole_and_in_order(speaker, cards, heard, clock):
    card = cards.plug(speed=50)
    assert status(speaker) == ("waiting", "speaker_untried")
    speaker.prepare([TURN, SCORE])
    speaker.say([Utterance(MOVE), Utterance(CLEAR)], cut=True)
    speaker.say([Utterance(SCORE), Utterance(TURN)], cut=False)
    assert heard(card) == [*LINES]
    assert status(speaker) == ("ok", "speaker_ok")


def test_a_cut_stops_stale_talk_but_nothing_that_is_kept(speaker, cards, heard, clock):
    card = cards.plug(speed=50)
    hold(speaker, card, Utterance(MOVE), Utterance(CLEAR), Utterance(SCORE, keep=True), Utterance(TURN))
    speaker.say([Utterance(CLEAR)], cut=True)
    speaker.finish(0.2)
    card.running.set()
    assert (heard(card), card.streams) == ([f"({MOVE})", SCORE, CLEAR], 1)


@pytest.mark.slow
def test_the_first_word_is_whole_after_a_pause_and_after_the_speaker_was_let_go(speaker, cards, heard, clock):
    card = cards.plug(speed=50)
    speaker.say([Utterance(MOVE)], cut=True)
    heard(card)
    time.sleep(2 * DOZES_AFTER + 0.2)  # the first second's hiss was sent with the line
    speaker.say([Utterance(TURN)], cut=True)
    assert (heard(card), card.streams) == ([MOVE, TURN], 1)
    clock.now += 3600
    until(lambda: not card.is_open)
    speaker.say([Utterance(CLEAR)], cut=True)
    assert heard(card) == [MOVE, TURN, CLEAR]


def test_the_emulated_speaker_swallows_the_start_of_a_line_that_is_simply_played(cards, sounds):
    card = cards.plug(speed=50)
    form = ("--file-type=raw", "--format=S16_LE", f"--rate={RATE}")
    subprocess.run(["aplay", "--quiet", f"--device={card.device}", *form], input=sounds[SCORE], check=True)
    until(lambda: card.played and card.played[0].ended)
    assert (len(sounds[SCORE]) - len(card.played[0].samples)) / 2 / RATE > 0.4


@pytest.mark.parametrize(("kind", "level"), [("usb", 37), ("odd usb", 100), ("jack", 0)])
def test_each_card_that_is_plugged_in_is_turned_up_as_far_as_it_stays_clean(
    speaker, cards, heard, kind, level
):
    for _ in range(2):
        card = cards.plug(kind, speed=50)
        assert card.level is None
        speaker.say([Utterance(TURN, keep=True)], cut=True)
        assert (heard(card), card.level) == ([TURN], level)
        cards.unplug(card)


def test_a_kept_line_that_is_sounding_goes_on(speaker, cards, heard, clock):
    card = cards.plug(speed=50)
    hold(speaker, card, Utterance(SCORE, keep=True), Utterance(TURN))
    speaker.say([Utterance(CLEAR)], cut=True)
    speaker.say([Utterance(MOVE)], cut=True)
    assert not speaker.finish(0.05)
    card.running.set()
    assert heard(card) == [SCORE, MOVE]


@pytest.mark.parametrize(
    ("kinds", "chosen"),
    [
        (["hdmi", "jack", "microphone", "usb"], "usb"),
        (["old hdmi", "microphone", "jack"], "jack"),
        (["hdmi", "old hdmi", "microphone"], None),
    ],
)
def test_usb_comes_before_the_jack_and_a_screen_is_no_speaker(speaker, cards, kinds, chosen):
    devices = {kind: cards.plug(kind).device for kind in kinds}
    finding = speaker.examine()
    assert finding.message.params.get("device") == devices.get(chosen)
    assert finding.status == ("waiting" if chosen else "absent")


def test_the_owner_can_name_any_device_and_a_wrong_name_is_a_fault(cards, tmp_path, monkeypatch):
    screen, usb = cards.plug("hdmi", speed=50), cards.plug("usb")
    for device, expected in ((screen.device, "speaker_ok"), ("--help", "speaker_failed")):
        monkeypatch.setenv("BOARDSIDE_SPEAKER", device)
        with open_speaker("auto", tmp_path, root=cards.root) as speaker:
            speaker.say([Utterance(TURN)], cut=False)
            speaker.finish(20)
            assert status(speaker)[1] == expected
            assert device in speaker.examine().message.text
    assert (len(screen.played), usb.played) == (1, [])


def test_a_speaker_that_is_plugged_in_late_says_only_what_is_fresh_and_kept(speaker, cards, heard, clock):
    speaker.say([Utterance(MOVE), Utterance(CLEAR, keep=True)], cut=True)
    clock.now += 60
    speaker.say([Utterance(SCORE, keep=True), Utterance(TURN)], cut=False)
    assert not speaker.finish(600)
    assert status(speaker) == ("absent", "speaker_none")
    assert heard(cards.plug(speed=50)) == [SCORE]


def test_a_kept_line_outlasts_a_loose_plug(speaker, cards, heard, clock):
    card = cards.plug(speed=50)
    hold(speaker, card, Utterance(SCORE, keep=True))
    cards.unplug(card)
    assert not speaker.finish(600)
    assert heard(cards.plug(speed=50)) == [SCORE]
    assert status(speaker) == ("ok", "speaker_ok")


def test_a_stuck_speaker_is_named_and_comes_back_without_its_backlog(speaker, cards, heard, clock):
    card = cards.plug(speed=50)
    hold(speaker, card, Utterance(SCORE, keep=True))
    for _ in range(1000):
        speaker.say([Utterance(MOVE, keep=True)], cut=True)
    clock.now += 60
    until(lambda: status(speaker) == ("fault", "speaker_stuck"))
    card.running.set()
    speaker.say([Utterance(TURN)], cut=True)
    assert heard(card) == [f"({SCORE})", TURN]
    assert status(speaker) == ("ok", "speaker_ok")


@pytest.mark.parametrize(("left", "code"), [("aplay", "voice_missing"), ("espeak-ng", "player_missing")])
def test_a_missing_program_is_named(speaker, cards, tmp_path, monkeypatch, left, code):
    cards.plug()
    (tmp_path / left).symlink_to(shutil.which(left))
    monkeypatch.setenv("PATH", str(tmp_path))
    speaker.say([Utterance(MOVE)], cut=True)
    assert speaker.finish(600)
    assert status(speaker) == ("fault", code)


def test_a_prepared_line_needs_no_synthesiser_and_a_broken_one_is_named(
    speaker, cards, heard, tmp_path, monkeypatch, clock
):
    counter, runs = tmp_path / "espeak-ng", tmp_path / "runs"
    counter.write_text(f'#!/bin/sh\nprintf . >> {runs}\nexec {shutil.which("espeak-ng")} "$@"')
    counter.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    card = cards.plug(speed=50)
    speaker.prepare([MOVE, CLEAR])
    until(lambda: runs.exists() and runs.read_text() == "..")
    (tmp_path / "espeak-ng-data").mkdir()
    monkeypatch.setenv("ESPEAK_DATA_PATH", str(tmp_path))
    speaker.say([Utterance(MOVE)], cut=True)
    assert heard(card) == [MOVE]
    speaker.say([Utterance(TURN)], cut=True)
    assert heard(card) == [MOVE]
    assert status(speaker) == ("fault", "voice_failed")


def test_volume_0_is_silence_at_once(speaker, cards, heard, clock):
    card = cards.plug(speed=50)
    hold(speaker, card, Utterance(SCORE, keep=True))
    speaker.configure("en", 0)
    speaker.say([Utterance(MOVE, keep=True)], cut=False)
    until(lambda: not children("aplay"))
    card.running.set()
    assert heard(card) == [f"({SCORE})"]
    assert status(speaker) == ("waiting", "speaker_muted")


def test_a_killed_table_leaves_no_player_even_if_that_is_stuck(cards, tmp_path):
    card = cards.plug()
    card.running.clear()
    program = f"""
from pathlib import Path
from firmware.speaker import Utterance, open_speaker
with open_speaker("auto", Path({str(tmp_path)!r}), root=Path({str(cards.root)!r})) as speaker:
    speaker.say([Utterance({SCORE * 3!r})], cut=False)
    input()
"""
    with subprocess.Popen(
        [sys.executable, "-c", program], cwd=Path(__file__).parents[2], stdin=subprocess.PIPE
    ) as table:
        until(lambda: card.played)
        [player] = children("aplay", table.pid)
        table.kill()
    until(lambda: is_gone(player))


def test_the_doctor_says_a_line_and_names_a_speaker_that_fails(cards, tmp_path):
    def doctor(device):
        flags = ("--reader", "none", "--pins", "none", "--data", tmp_path)
        return command("doctor", *flags, env=os.environ | {"BOARDSIDE_SPEAKER": device})

    card = cards.plug(speed=50)
    good, bad = doctor(card.device), doctor("plughw:7,0")
    assert (good.returncode, bad.returncode, len(card.played)) == (0, 1, 1)
    assert "ok     speaker    espeak-ng speaks on plughw:0,0" in good.stdout
    assert "FAULT  speaker    The speaker plughw:7,0 does not play" in bad.stdout


def test_a_table_plays_on_while_its_speaker_is_stuck(cards, tmp_path, monkeypatch, clock):
    card = cards.plug(speed=50)
    card.running.clear()
    monkeypatch.setenv("BOARDSIDE_SPEAKER", card.device)
    with Rigged(tmp_path / "data", sensors=False, voice="auto") as table:
        until(lambda: card.played)
        table.new_game("tutankhamun")
        assert table.act(*({"type": "lay", "tile": tile} for tile in ("8a", "8b")))["played"] == 2
        table.post("/api/voice/test")

        def doctor_later():
            clock.now += 10
            return table.get("/api/doctor")["findings"][-1]["message"]["code"]

        until(lambda: doctor_later() == "speaker_stuck")


def test_no_voice_does_nothing(tmp_path):
    with open_speaker("none", tmp_path / "cache") as speaker:
        speaker.prepare([MOVE])
        speaker.say([Utterance(MOVE, keep=True)], cut=True)
        assert speaker.finish(600)
        assert status(speaker) == ("absent", "speaker_off")
    assert not any(tmp_path.iterdir())


def test_files_keep_their_order_across_restarts(tmp_path, sounds):
    written(tmp_path / "wav", *[MOVE] * 9, CLEAR)
    assert written(tmp_path / "wav", TURN) == [sounds[text] for text in (*[MOVE] * 9, CLEAR, TURN)]


def test_a_full_disk_is_a_fault_and_leaves_no_half_file(tmp_path):
    with open_speaker(f"wav:{tmp_path}", tmp_path) as speaker:
        (tmp_path / ".draft").symlink_to("/dev/full")
        speaker.say([Utterance(MOVE)], cut=True)
        speaker.finish(20)
        assert "No space" in speaker.examine().message.text
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        ("wav:{}", "not a folder"),
        ("wav:{}/below", "Not a directory"),
        ("wav:", "wav:DIR"),
        ("loud", "wav:DIR"),
    ],
)
def test_a_choice_that_is_of_no_use_is_refused_at_the_start(tmp_path, choice, words):
    with pytest.raises((OSError, ValueError), match=words), open_speaker(choice.format(__file__), tmp_path):
        pass


def test_language_and_volume_change_the_sound(tmp_path):
    for language, volume in (("en", 100), ("de", 100), ("ru", 100), ("en", 50), ("klingon", 900)):
        lines = written(tmp_path / "wav", "8", language=language, volume=volume)
    english, german, russian, soft, unknown = lines
    assert len({english, german, russian}) == 3
    assert (len(soft), peak(soft)) == (len(english), peak(english) // 4)
    assert unknown == english


def test_silence_is_trimmed_and_speech_is_not(sounds):
    def loud(samples):
        return sum(abs(sample) > 1000 for sample in memoryview(samples).cast("h"))

    raw = subprocess.run(["espeak-ng", "-v", "en-us", "--stdout", SCORE], capture_output=True).stdout[44:]
    assert len(raw) - len(sounds[SCORE]) > 0.3 * 2 * RATE
    assert loud(sounds[SCORE]) == loud(raw)
    assert peak(sounds[SCORE][: 2 * RATE // 25]) > 200


def test_names_are_words_and_never_markup(tmp_path):
    same = {
        "[[h@l'oU]] wins": "h@l'oU wins",
        "[\u200b[h@l'oU]\u00ad] wins": "h@l'oU wins",
        '<break time="9s"/>Ann': 'break time="9s"/ Ann',
        "\x0180SAnn\x00 and\r\nBen\u2028win \ud800": "80SAnn and Ben win",
        "Маша wins": "Masha wins",
        "Ann 🐱 wins": "Ann wins",
    }
    spoken = ["--version", f"$(touch {tmp_path}/made)"]
    lines = written(tmp_path / "wav", *same, *same.values(), *spoken, "🐱", "\n[]")
    assert lines[: len(same)] == lines[len(same) : 2 * len(same)]
    assert [peak(line) > 1000 for line in lines] == [True] * (2 * len(same) + len(spoken)) + [False] * 2
    assert not (tmp_path / "made").exists()

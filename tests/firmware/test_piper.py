"""The real Piper, which .ci/run installs in .piper. BOARDSIDE_PIPER may name another folder."""

import json
import os
import subprocess
import sys
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from firmware.speaker import Utterance, open_speaker, piper, voices
from systemd import piper as installing
from systemd.machine import Machine
from tests.firmware.harness import until
from tests.firmware.voices import children, is_gone, needs_espeak, peak, samples_of, written
from tests.support.sound_card import RATE

CHECKOUT = Path(__file__).parents[2]
INSTALLED = Path(os.environ.get("BOARDSIDE_PIPER") or CHECKOUT / ".piper").absolute()
VOICE = INSTALLED / "voices/en_US-ljspeech-medium.onnx"
MOVE, TURN = "North takes Scarab.", "East, your turn."

pytestmark = [
    pytest.mark.slow,
    needs_espeak,
    pytest.mark.skipif(not VOICE.exists() and not os.environ.get("CI"), reason="Piper is not installed"),
]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The installed program, with a folder of voices that a test may change."""
    home = tmp_path / "piper"
    (home / "voices").mkdir(parents=True)
    for name in ("bin", "versions", f"voices/{VOICE.name}", f"voices/{VOICE.name}.json"):
        (home / name).symlink_to(INSTALLED / name)
    monkeypatch.setenv("BOARDSIDE_PIPER", str(home))
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    return home


@pytest.fixture
def speaker(tmp_path):
    with open_speaker(f"wav:{tmp_path}/wav", tmp_path / "cache") as speaker:
        yield speaker


@pytest.fixture
def say(speaker, tmp_path):
    def say(text):
        speaker.say([Utterance(text)], cut=True)
        assert speaker.finish(120)
        return samples_of(max((tmp_path / "wav").iterdir()))

    return say


@pytest.fixture
def by_espeak(tmp_path):
    def by_espeak(text, language="en"):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("BOARDSIDE_PIPER", str(tmp_path / "none"))
            return written(tmp_path / "espeak", text, language=language)[-1]

    return by_espeak


def test_one_piper_says_any_text_and_espeak_the_other_languages(speaker, say, by_espeak):
    assert say(MOVE) != by_espeak(MOVE)
    [process] = children("--model")
    assert "Piper (en_US-ljspeech-medium)" in speaker.examine().message.text
    # As phonemes these would be silence, and a second line would come out in the place of the next.
    assert len(say("[[,]] [[7777]]")) > 1.2 * 2 * RATE
    assert len(say("One\nhundred and seventy-seven\r\nthousand")) > 1.2 * 2 * RATE
    for text in ("--help", "Маша", "李明", "\x01Ann\x00\ud800", "<speak>Ann</speak>"):
        assert peak(say(text)) > 1000
    for text in ("", "🐱", "...", "^", "\u02c8"):
        say(text)
    assert (children("--model"), speaker.examine().status) == ([process], "ok")
    speaker.configure("de", 100)
    assert say("Guten Tag") == by_espeak("Guten Tag", "de")
    assert is_gone(process)


def test_another_language_loads_the_voice_of_its_name(home, speaker, say):
    """An English model stands in, with Russian phonemes."""
    language, name, text = "ru", "ru_RU-denis-medium", "Ход Маши"
    settings = json.loads(VOICE.with_suffix(".onnx.json").read_text("utf-8")) | {
        "espeak": {"voice": language}
    }
    (home / f"voices/{name}.onnx").symlink_to(VOICE)
    (home / f"voices/{name}.onnx.json").write_text(json.dumps(settings))
    speaker.configure(language, 100)
    assert peak(say(text)) > 1000
    assert f"Piper ({name})" in speaker.examine().message.text


def test_espeak_stands_in_while_piper_hangs(speaker, say, by_espeak, monkeypatch):
    say(MOVE)
    [process] = children("--model")
    process.suspend()
    with monkeypatch.context() as patch:
        patch.setattr(piper, "time", SimpleNamespace(monotonic=count(step=60).__next__))
        assert say(TURN) == by_espeak(TURN)
    assert is_gone(process)
    assert "it takes too long" in speaker.examine().message.text
    monkeypatch.setattr(voices, "time", SimpleNamespace(monotonic=lambda: 1e12))
    assert say(TURN) != by_espeak(TURN)
    assert speaker.examine().status == "ok"


def test_espeak_stands_in_for_a_damaged_voice(home, speaker, say, by_espeak):
    (home / "voices" / VOICE.name).unlink()
    (home / "voices" / VOICE.name).write_bytes(VOICE.read_bytes()[:100_000])
    assert say(MOVE) == by_espeak(MOVE)
    assert speaker.examine().message.code == "piper_failed"


def test_prepared_lines_outlast_a_restart_and_a_damaged_one_is_made_anew(speaker, say, tmp_path):
    """Piper never says a line twice alike."""
    speaker.prepare([MOVE, TURN])
    until(lambda: len(list(tmp_path.glob("cache/*"))) == 2, 120)
    before = [say(MOVE), say(TURN)]
    say("Not prepared.")
    _, last = sorted(tmp_path.glob("cache/*"), key=os.path.getmtime)
    last.write_bytes(last.read_bytes()[:-500] + bytes(500))
    again = written(tmp_path / "again", MOVE, TURN)
    assert (again[0] == before[0], again[1] == before[1], peak(again[1]) > 1000) == (True, False, True)


def test_the_cache_is_bounded_and_one_that_cannot_be_written_does_no_harm(speaker, say, tmp_path):
    cache = tmp_path / "cache"
    cache.mkdir()
    with (cache / "old.line").open("wb") as old:
        old.truncate(32 << 20)
    speaker.prepare([MOVE])
    until(lambda: not (cache / "old.line").exists(), 120)
    [saved] = cache.iterdir()
    saved.unlink()
    cache.rmdir()
    cache.touch()
    speaker.prepare([TURN])
    assert peak(say("Yes.")) > 1000 < peak(say(TURN))
    assert speaker.examine().status == "ok"


def test_a_killed_table_leaves_no_piper_even_if_that_hangs(tmp_path):
    program = f"""
from pathlib import Path
from firmware.speaker import open_speaker
with open_speaker("wav:{tmp_path}/wav", Path("{tmp_path}/cache")) as speaker:
    speaker.prepare(["Yes."])
    input()
"""
    with subprocess.Popen([sys.executable, "-c", program], cwd=CHECKOUT, stdin=subprocess.PIPE) as table:
        [process] = until(lambda: [each for each in children("--model", table.pid) if each.nice()], 60)
        process.suspend()
        table.kill()
    until(lambda: is_gone(process))


def test_the_installer_swaps_a_voice_only_for_one_that_speaks(home, tmp_path):
    broken, good = tmp_path / "en_GB-broken-low.onnx", tmp_path / "en_GB-good-low.onnx"
    broken.write_text("half a download")
    good.symlink_to(VOICE)
    for model in (broken, good):
        model.with_suffix(".onnx.json").symlink_to(VOICE.with_suffix(".onnx.json"))
    [left_out] = installing.install(Machine(), [broken], home)
    assert "en_GB-broken-low does not speak" in left_out
    assert [path.name for path in home.glob("*/*.onnx")] == [VOICE.name]
    assert installing.install(Machine(), [good], home) == []
    assert sorted(path.name for path in (home / "voices").iterdir()) == [good.name, f"{good.name}.json"]
    assert [name[:2] for name in installing.chosen([], home)] == ["de", "ru"]

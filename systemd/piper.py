"""Piper and its voices, in a Python environment of their own, which upgrades keep.

On any other computer: python3 -m systemd.piper FOLDER [VOICE ...]
"""

import argparse
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from systemd.extra_games import pip
from systemd.machine import InstallError, Machine, ask, read

HOME = Path("/opt/boardside-piper")
# The speaker reads Piper's log, and the sandbox was tried with this runtime.
VERSIONS = ("piper-tts==1.8.0", "onnxruntime==1.32.0")
VOICES = ("en_US-ljspeech-medium", "de_DE-thorsten-medium", "ru_RU-denis-medium")

Voice = str | Path  # its name in rhasspy/piper-voices, or its .onnx file
_NAME = re.compile(r"(en|de|ru)_[A-Z]{2}-\w+-\w+")
_MEMORY = 800  # MB; a Pi with 1 GB reports about 900


def voices_in(text: str) -> list[Voice]:
    """What an argument means: a folder of voices, one voice's file, or its name."""
    path = Path(os.environ.get("CALLED_FROM", ""), text).absolute()
    if _NAME.fullmatch(text) and not path.exists():
        return [text]
    files = sorted(path.glob("*.onnx")) if text and path.is_dir() else [path]
    found = [
        file for file in files if file.suffix == ".onnx" and _NAME.fullmatch(file.stem) and file.is_file()
    ]
    if not found:
        raise argparse.ArgumentTypeError(
            f"{text!r} is no English, German or Russian voice. Give a name such as {VOICES[0]}, "
            f"a file such as {VOICES[0]}.onnx, or a folder of such files"
        )
    for file in found:
        if not file.with_suffix(".onnx.json").is_file():
            raise argparse.ArgumentTypeError(f"{file.name}.json must lie beside {file}")
    return [*found]


def chosen(arguments: Sequence[Sequence[Voice]], home: Path = HOME) -> list[Voice]:
    """With no argument, the usual voice for each language that has none yet."""
    voices = [voice for argument in arguments for voice in argument]
    for language in ("en", "de", "ru"):
        if len(rivals := [_name(voice) for voice in voices if _name(voice).startswith(language)]) > 1:
            raise InstallError(f"A language has one voice. Choose between {' and '.join(rivals)}.")
    return voices or [name for name in VOICES if not any(home.glob(f"voices/{name[:3]}*.onnx"))]


def check_memory(meminfo: Path = Path("/proc/meminfo")) -> None:
    total = re.search(r"MemTotal: *(\d+)", read(meminfo) or "")
    if total and (megabytes := int(total[1]) // 1024) < _MEMORY:
        raise InstallError(
            f"Piper needs a Pi with 1 GB of memory, and this one has {megabytes} MB. Nothing was changed.\n"
            "Leave --piper out: the table then speaks with espeak-ng."
        )


def install(machine: Machine, voices: Sequence[Voice], home: Path = HOME) -> list[str]:
    """Adds these voices, or with none only keeps Piper working. Says what it left out."""
    try:
        _install_program(machine, home)
    except InstallError:
        return [
            "Piper does not install, for the reason above. It is tried again at each run, until --no-piper."
        ]
    left_out = []
    for voice in voices:
        try:
            _add(machine, voice, home)
        except InstallError as error:
            left_out.append(f"The voice {_name(voice)} {error} Its language keeps the voice that it had.")
        finally:
            machine.remove(home / "new")
    return left_out


def _install_program(machine: Machine, home: Path) -> None:
    # It is not there yet, or was cut off, or the system has a newer Python.
    if not (home / "versions").exists() or ask(home / "bin/piper", "--help") is None:
        for part in ("bin", "lib", "versions"):
            machine.remove(home / part)
        machine.run(sys.executable, "-m", "venv", home)
    if read(home / "versions") != " ".join(VERSIONS):
        pip(machine, home, "install", "--only-binary", ":all:", *VERSIONS)
        machine.run("sync", "--file-system", home)
        machine.write(home / "versions", " ".join(VERSIONS))


def _add(machine: Machine, voice: Voice, home: Path) -> None:
    """It takes the place of its language's voice only once it has spoken."""
    name, new, kept = _name(voice), home / "new", home / "voices"
    model, settings = new / f"{name}.onnx", new / f"{name}.onnx.json"
    machine.remove(new)
    machine.run("mkdir", "-p", new, kept)
    if isinstance(voice, Path):
        machine.run("install", "--mode=644", voice, voice.with_name(settings.name), new)
    else:
        fetch = (home / "bin/python", "-I", "-m", "piper.download_voices", "--download-dir", new, name)
        _quietly(machine, "cannot be downloaded", *fetch)
    trying = (home / "bin/piper", "--model", model, "--output-file", new / "tried.wav", "1")
    _quietly(machine, "does not speak", *trying)
    machine.run("sync", model, settings)
    machine.run("mv", settings, model, kept)
    for other in sorted(kept.glob(f"{name[:3]}*")):
        if other.name not in (model.name, settings.name):
            machine.remove(other)


def _quietly(machine: Machine, failure: str, *command: str | Path) -> None:
    """Of Piper's tracebacks, only the last line helps."""
    if machine.dry_run:
        return machine.run(*command)
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if done.returncode:
        reason = done.stderr.strip().rpartition("\n")[2]
        raise InstallError(f"{failure} ({reason}).")
    return None


def _name(voice: Voice) -> str:
    return voice.stem if isinstance(voice, Path) else voice


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m systemd.piper", description=__doc__)
    parser.add_argument("folder", type=Path, help="a new one; give it to the table in BOARDSIDE_PIPER")
    parser.add_argument("voice", nargs="*", type=voices_in, help="a name, a file or a folder")
    options = parser.parse_args()
    home = options.folder.absolute()
    try:
        if home.exists() and any(home.glob("*")) and read(home / "piper-home") is None:
            raise InstallError(f"{home} holds other things. Name a new folder.")
        Machine().write(home / "piper-home", "")
        left_out = install(Machine(), chosen(options.voice, home), home)
    except (InstallError, OSError) as error:
        sys.exit(str(error))
    sys.exit("\n".join(left_out) or 0)


if __name__ == "__main__":
    main()

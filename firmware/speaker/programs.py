"""Starts the voice's programs: never through a shell, and so that none outlives the table."""

import errno
import os
import shutil
import subprocess
from contextlib import suppress
from functools import cache
from pathlib import Path
from subprocess import DEVNULL, PIPE

_GUARD = ("setpriv", "--pdeathsig", "KILL", "--")


def start(
    program: str | Path, *arguments: str | Path, nice: int = 0, stdin: int = PIPE
) -> subprocess.Popen[bytes]:
    """With unbuffered pipes. It is killed when the calling thread ends."""
    if not shutil.which(program):
        raise FileNotFoundError(errno.ENOENT, f"there is no program {program}")
    priority = ("nice", "-n", str(nice)) if nice and shutil.which("nice") else ()
    return subprocess.Popen(
        [*_guard(), *priority, program, *arguments],
        stdin=stdin,
        stdout=PIPE,
        stderr=PIPE,
        bufsize=0,
        env=os.environ | {"PYTHONIOENCODING": "utf-8", "LANGUAGE": "en"},  # whatever the Pi's locale
        process_group=0,  # Ctrl-C is for the server
    )


def end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    with suppress(subprocess.TimeoutExpired):  # not even a kill ends a wait in a broken driver
        process.wait(1)
    for pipe in filter(None, (process.stdin, process.stdout, process.stderr)):
        pipe.close()


def run(program: str, *arguments: str, text: str, seconds: float, nice: int = 0) -> bytes:
    """What it makes of the text. Raises OSError or TimeoutExpired."""
    process = start(program, *arguments, nice=nice)
    try:
        output, complaint = process.communicate(text.encode(), seconds)
    finally:
        end(process)
    if process.returncode:
        raise ChildProcessError(last_words(complaint))
    return output


def last_words(output: bytes) -> str:
    return output.decode(errors="replace").strip().rpartition("\n")[2] or "it stopped"


@cache
def _guard() -> tuple[str, ...]:
    """Empty where it is missing or forbidden. Then systemd ends the programs, or their closed pipes do."""
    with suppress(OSError, subprocess.CalledProcessError):
        subprocess.run([*_GUARD, "true"], stdin=DEVNULL, stderr=DEVNULL, check=True)
        return _GUARD
    return ()

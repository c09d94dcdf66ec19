"""The `boardside` command."""

import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from companion.cli.arguments import parser
from companion.engine import Refusal
from companion.engine.text import printable
from wiring.plan import PlanError


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    logging.basicConfig(format="boardside: %(message)s")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # a name must not fail in an ASCII terminal
    # Each command imports only what it needs, since a Pi takes seconds to load it all.
    module, _, function = arguments.run.partition(":")
    try:
        return int(getattr(import_module(f"companion.cli.{module}"), function)(arguments) or 0)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except (Refusal, PlanError) as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return 130


def _fail(text: str) -> int:
    print(f"boardside: {printable(text)}", file=sys.stderr)
    return 1

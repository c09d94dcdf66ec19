"""What every server of the browser tests has in common. One process loads it, and they are its forks."""

import os
import sys
from importlib import import_module

from companion.catalogues import SHELL, catalogue
from companion.cli import main
from companion.settings import LANGUAGES
from companion.web.assets import PACKAGES
from firmware.emulators import Bench
from firmware.reader.transports import load_driver

import_module("companion.cli.serve")
load_driver("uart")
for package in (SHELL, *PACKAGES.values()):
    for language in LANGUAGES:
        catalogue(package, language)


def run(arguments, output, log):
    os.dup2(output.fileno(), 1)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT), 2)
    sys.stdout, sys.stderr = (os.fdopen(number, "w", 1, closefd=False) for number in (1, 2))
    sys.exit(main(arguments))


def run_with_no_pad(*arguments):
    build = Bench.__init__

    def unplugged(bench, *parts, **options):
        build(bench, *parts, **options)
        bench.adc.connected = False

    Bench.__init__ = unplugged
    run(*arguments)

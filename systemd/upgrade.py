"""An upgrade that a phone has confirmed. It runs from a copy of the old version, which it can go back to."""

import json
import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any

from systemd import environment, service
from systemd.machine import STATE, InstallError, Machine, read
from systemd.releases import Release

_PATIENCE = "2h"


def begin(release: Release, state: Path = STATE) -> None:
    machine, draft = Machine(), state / "upgrade.new"
    machine.remove(draft)
    release.unpack(draft / "new")
    shutil.copytree(Path(__file__).parent, draft / "systemd")
    (draft / "release.json").write_text(json.dumps({"version": release.version, "digest": release.digest}))
    machine.run("sync", "--file-system", draft)
    draft.rename(state / "upgrade")
    machine.run("systemctl", "--no-block", "start", service.UPGRADE.name)


def progress(state: Path = STATE) -> dict[str, Any] | None:
    """Of the latest upgrade: its `version`, its `state`, and the installer's last words as `log`."""
    if running := read(state / "upgrade/release.json"):
        return {**json.loads(running), "state": "running", "log": ""}
    outcome: dict[str, Any] | None = json.loads(read(state / "upgraded.json") or "null")
    return outcome


def run_installer(project: Path, *options: str) -> str:
    """Returns its last words if it fails."""
    command = ["timeout", _PATIENCE, "sh", str(project / "systemd/install.sh"), "--unattended", *options]
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    )
    print(done.stdout)
    last_words = "\n".join(line[:300] for line in done.stdout.strip().splitlines()[-25:])
    return (last_words or "The installer was stopped.") if done.returncode else ""


def main() -> None:
    machine, work = Machine(), STATE / "upgrade"
    release = json.loads((work / "release.json").read_text())
    # After a power cut it does not go on by itself: the new version may have been the cause.
    log = run_installer(work / "new") if machine.write(work / "begun", "") else "The power was cut."
    with suppress(InstallError):  # the outcome tells
        service.finish_switch(machine)
    worked = read(environment.CURRENT / environment.DIGEST) == release["digest"]
    outcome = {**release, "state": "done" if worked else "failed", "log": log}
    machine.write(STATE / "upgraded.json", json.dumps(outcome))
    machine.remove(STATE / "upgrade.new")
    machine.remove(work.rename(STATE / "upgrade.new"))
    os.sync()
    if worked and service.REBOOT_NEEDED.exists():
        machine.run("systemctl", "reboot")


if __name__ == "__main__":
    main()

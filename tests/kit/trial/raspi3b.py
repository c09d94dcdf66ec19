"""Starts the emulated Pi of raspi3b.sh, and plays with a PN532 on its header, then with one on USB."""

import random
import socket
import subprocess
import sys
import time
from array import array
from itertools import count
from pathlib import Path
from threading import Thread

from companion.engine import Record, Tap
from companion.games import replay
from firmware.emulators import Bench
from tests.support.served import Served, until

PATIENCE = 300
TILES = 10
"""A short path, since that Pi is very slow."""
WORK = Path(sys.argv[1])
HEARD = WORK / "heard.wav"


def slowly(condition):
    """A request costs that Pi a good part of a second."""
    return until(lambda: condition() or time.sleep(1), PATIENCE)


def qemu(reader, adapter, port):
    (kernel,) = WORK.glob("kernel/boot/vmlinuz-*")
    options = f"""-machine raspi3b -accel tcg,thread=single -display none -kernel {kernel} -dtb {WORK}/dtb
        -initrd {WORK}/initrd -drive file={WORK}/card,if=sd,format=raw,cache=unsafe
        -serial stdio -chardev serial,id=reader,path={reader} -serial chardev:reader
        -chardev serial,id=adapter,path={adapter} -device usb-serial,chardev=adapter,always-plugged=on
        -netdev user,id=cable,restrict=on,hostfwd=tcp:127.0.0.1:{port}-:8080 -device usb-net,netdev=cable
        -audiodev wav,id=room,path={HEARD} -device usb-audio,audiodev=room"""
    append = "rw quiet console=ttyAMA0 maxcpus=1 mitigations=off systemd.show_status=0 systemd.getty_auto=no"
    command = ["qemu-system-aarch64", *options.split(), "-append", append]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, errors="replace"
    )


def key_from(console):
    for line in console:
        print(line, end="")
        if line.startswith("The key is"):
            Thread(target=lambda: [print(line, end="") for line in console], daemon=True).start()
            return line.split()[-1]
        assert not line.startswith("FAILED")
    raise AssertionError("qemu ended")


def play(table, bench):
    """Every action that a piece can make is a tap. Returns how many were."""
    chance, uids, taps = random.Random(1), (f"04AA0000{number:06X}" for number in count()), 0
    table.new_game("tutankhamun")
    while not (match := replay(Record.from_json(table.get("/api/record")))).state.over:
        print(len(match.record.actions), end=" ", flush=True)
        legal = match.state.examples()
        if match.state.laying:
            wanted = "lay" if len(match.state.path) < TILES else "start"
            legal = [action for action in legal if action["type"] == wanted]
        action = chance.choice(legal[:4] if match.state.asks == "move" else legal)
        gestures = match.scanner().gestures(action)
        if len(gestures) != 1 or not isinstance(tap := gestures[0], Tap):
            table.act(action)
            continue
        if not (uid := tap.tag):
            table.put(f"/api/tags/{(uid := next(uids))}", {"piece": f"tutankhamun/{tap.piece}"})
        before = table.state["seq"]
        assert bench.tap(uid), "the Pi did not read the tag"
        slowly(lambda before=before: table.state["seq"] > before)
        taps += 1
        time.sleep(1)  # as a hand would
    return taps, match


def reader_fault(table):
    fault = table.state["parts"].get("reader", {"code": "unknown"})
    return fault and fault["code"]


def reads(table, bench, uid):
    slowly(lambda: not reader_fault(table))
    assert bench.tap(uid), "the Pi did not read the tag"
    slowly(lambda: uid in str(table.state["notice"]))


def move_to_usb(table, header, usb, console):
    """The guest disconnects the adapter, since qemu's USB controller crashes if a busy device is pulled."""
    header.reader.silent = True
    slowly(lambda: reader_fault(table))
    slowly(lambda: table.request("POST", "/api/reader").status == 200)
    reads(table, usb, "04BB0000000001")
    print(0, file=console, flush=True)
    slowly(lambda: reader_fault(table) == "adapter_missing")
    print(1, file=console, flush=True)
    reads(table, usb, "04BB0000000002")


def speaks(table):
    """While that Pi is still starting, espeak-ng can miss its ten seconds, so this may take several tries."""
    table.post("/api/voice/test")
    time.sleep(20)
    sound = HEARD.read_bytes()[44:]
    return max(array("h", sound[: len(sound) // 2 * 2]), default=0) > 100


def main():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with Bench() as bench, Bench() as usb, qemu(bench.serial_port(), usb.serial_port(), port) as machine:
        try:
            bench.patience = usb.patience = PATIENCE
            table = Served(WORK / "table", port=port, key=key_from(machine.stdout))
            print("ok: the service runs in its sandbox, Blinka knows the board, and lgpio holds the pins")
            slowly(lambda: not reader_fault(table))
            print("ok: the reader answers on /dev/serial0")
            slowly(lambda: speaks(table))
            print("ok: the voice comes out of the USB sound card")
            taps, match = play(table, bench)
            print(f"ok: a whole game, with {taps} of its {len(match.record.actions)} actions by tap")
            assert [
                fault for fault in table.state["parts"].values() if fault and not fault.get("absent")
            ] == []
            print("ok: the parts that are not fitted are no faults")
            move_to_usb(table, bench, usb, machine.stdin)
            print("ok: a reader on a USB adapter is found, and again after it was unplugged")
            print("The trial passed.")
        finally:
            machine.kill()


main()

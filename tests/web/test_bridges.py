"""Tags from a reader of another kind, and the two programs of docs/api.md."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread

import pytest

from tests.support.rigged import notice
from tests.support.served import Served, until

PAGE = Path(__file__).parents[2] / "docs/api.md"
BRIDGE, LISTENER = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
STICKER = "045AC1E23B7081"


def send(table, *tags):
    return [table.post("/api/gestures", {"tag": tag}) for tag in tags][-1]


def test_a_tag_lays_and_moves_as_itself_among_its_like(bare):
    first, second, third, pyramid = bare.stickers("tutankhamun", "8a", "8a", "8a", "pyramid")
    bare.new_game("tutankhamun")
    send(bare, first, second, third, pyramid)
    bare.skip(1)
    send(bare, bytes.fromhex(second)[::-1].hex("-"))
    assert bare.get("/api/record")["actions"][-1] == {"type": "move", "to": 2}


def test_cards_start_a_game(bare):
    game, *players = bare.stickers("table", "game/tutankhamun", "player/1", "player/2")
    send(bare, game, *players)
    bare.skip(1)
    assert len(send(bare, game)["players"]) == 2


def test_a_tag_enrols_and_replaces(bare):
    bare.post("/api/workshop", {"task": "enrol", "game": "tutankhamun"})
    state = send(bare, STICKER, STICKER, "1A2B3C4D")
    assert (state["workshop"]["have"], notice(state), state["parts"]["bridge"]) == (2, None, None)
    bare.post("/api/workshop", {"task": "replace", "piece": "tutankhamun/8a", "old": STICKER})
    send(bare, "04A1B2C3D4E5F6")
    assert [tag["uid"] for tag in bare.get("/api/tags")["tags"]] == ["04A1B2C3D4E5F6", "1A2B3C4D"]


def test_a_stranger_gets_the_notice_of_a_tap(bare):
    bare.new_game("tutankhamun")
    told = send(bare, STICKER.lower())["notice"]
    assert (told["code"], told["params"]) == ("unknown_tag", {"tag": STICKER})
    phone = send(bare, "08AABBCC")
    assert notice(phone) == "random_tag"
    assert send(bare, "08112233") == phone


def test_bad_input_names_its_cause(bare):
    causes = {"88045ac1": "uid_cascade", "001234567": "bad_uid", "hello": "bad_uid", "": "bad_uid"}
    bodies = [({"tag": tag}, code) for tag, code in causes.items()]
    for body, code in [*bodies, ({"tag": STICKER, "press": "no"}, "one_gesture")]:
        answer = bare.request("POST", "/api/gestures", body)
        assert (answer.status, answer.json["code"]) == (400, code)
    assert bare.request("POST", "/api/gestures", {"tag": 12345678}).status == 400


def test_resting_tags_count_once_even_through_an_undo(bare):
    tags = bare.stickers("tutankhamun", "8a", "8a")
    bare.new_game("tutankhamun", mode="quick")
    taken = send(bare, *tags)
    assert taken["played"] == 2
    for _ in range(8):
        bare.skip(0.3)
        assert send(bare, *tags) == taken
    bare.post("/api/gestures", {"press": "undo"})
    assert send(bare, *tags)["played"] == 1
    bare.skip(1)
    assert send(bare, tags[1])["played"] == 2


def test_a_tap_that_is_sent_again_later_counts_once(bare):
    (tag,) = bare.stickers("tutankhamun", "8a")
    bare.new_game("tutankhamun", mode="quick")
    first = bare.request("POST", "/api/gestures", {"tag": tag}, headers={"Idempotency-Key": "one"})
    bare.skip(5)
    bare.request("POST", "/api/gestures", {"tag": tag}, headers={"Idempotency-Key": "one"})
    assert (bare.state, first.json["played"]) == (first.json, 1)


@pytest.mark.slow
def test_a_section_on_another_reader_does_not_wait_for_the_pad(rigged):
    section, crystal = rigged.stickers("kobolde", "section", "crystal/1")
    rigged.calibrate()
    rigged.new_game("kobolde")
    state = send(rigged, section, crystal)
    assert (state["known"], notice(state)) == ([False], None)


@pytest.mark.slow
def test_the_bridge_plays_what_a_reader_types(tmp_path):
    assert len(BRIDGE.splitlines()) <= 10
    with Served(tmp_path / "data", "--reader", "none") as table:
        table.post("/api/tags.csv", f"{STICKER},tutankhamun/8a\n00745A70,tutankhamun/6b".encode())
        table.new_game("tutankhamun")
        done = subprocess.run(
            [sys.executable, "-c", BRIDGE, table.url],
            input="81703be2c15a04\r\n\n88045ac1\n0007625328\n",
            env=os.environ | {"KEY": table.key},
            capture_output=True,
            text=True,
            timeout=60,
            check=True,
        )
        assert [action["tag"] for action in table.get("/api/record")["actions"]] == [STICKER, "00745A70"]
    assert re.fullmatch(r"88045ac1 .*RC522.*", done.stderr.strip())


@contextmanager
def relay(port):
    """A way to the table that can be cut. Gives its address, and the sockets that it has opened."""
    opened = []

    def pump(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def accept():
        with suppress(OSError):
            while True:
                near, far = door.accept()[0], socket.socket()
                opened.extend((near, far))
                far.connect_ex(("127.0.0.1", port))
                for ends in (near, far), (far, near):
                    Thread(target=pump, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as door:
        Thread(target=accept, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{door.getsockname()[1]}", opened
        finally:
            for each in opened:
                each.close()


@pytest.mark.slow
def test_the_listener_prints_each_line_once(tmp_path):
    printed, expected = tmp_path / "printed", []

    def has_printed(lines):
        expected.extend(line["text"] for line in lines)
        until(lambda: len(printed.read_text("utf-8").splitlines()) >= len(expected))
        assert printed.read_text("utf-8").splitlines() == expected

    def say():
        return table.post("/api/voice/test")["said"][-1:]

    with Served(tmp_path / "data") as table, relay(table.port) as (url, opened), printed.open("w") as out:
        listener = subprocess.Popen([sys.executable, "-X", "utf8", "-c", LISTENER, url], stdout=out)
        try:
            has_printed(first := table.state["said"])
            has_printed(say() + say())
            table.post("/api/workshop", {"task": "check"})  # as a heartbeat: an event with the same lines
            opened[0].shutdown(socket.SHUT_RDWR)
            has_printed(say())
            assert table.restart().state["said"] == first  # the very same id and text, and still news
            has_printed(first + say())
        finally:
            listener.kill()
            listener.wait()

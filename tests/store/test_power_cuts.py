"""`python -m benchmarks power` cuts at every moment; these tests cut at a sample of them."""

import random
import shutil
from copy import copy

import pytest

from companion.store.folder import Folder
from companion.store.store import open_store
from tests.store.conftest import need_shim
from tests.store.disk import FATES, Disk
from tests.store.evening import Evening
from tests.store.helpers import DATABASE, begin, files_in
from tests.support.served import Served

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    need_shim()
    return Evening(tmp_path_factory.mktemp("evening"))


def sample(evening, count):
    return dict(random.Random(1).sample(sorted(evening.every_moment().items()), count))


def after_renames(evening, fates):
    """The first promise after each rename, which is how a key or a backup comes to be."""
    kinds = "".join(call.kind for call in evening.calls)
    promises = [kinds.find("N", number) for number, kind in enumerate(kinds) if kind == "R"]
    return {number + body: fates for number in promises for body in (0, 1)}


def test_no_cut_in_a_game_does_harm(evening):
    harms = list(evening.cuts(sample(evening, 80)))
    assert len(harms) >= 80
    assert not any(harms), harms


def test_no_cut_does_harm_while_files_are_made_and_replaced(evening):
    moments = {number: ("mixed",) for number, call in enumerate(evening.calls) if call.kind in "MR"}
    harms = list(evening.cuts(moments | after_renames(evening, ("lost",))))
    assert len(harms) > 20
    assert not any(harms), harms


def test_no_cut_in_a_restore_does_harm(evening):
    links = [number for number, call in enumerate(evening.calls) if call.kind == "L"]
    assert len(links) == 3  # by route, by command, and with no server
    moments = {link + step: FATES[:2] for link in links[::2] for step in range(-10, 12)}
    harms = list(evening.cuts(moments))
    assert not any(harms), harms


def test_the_notes_miss_no_write(evening, tmp_path):
    *_, (disk, promised) = evening.moments()
    disk.cut(tmp_path / "rebuilt", "kept", None)
    for directory in ("data", "data/backups"):
        assert files_in(tmp_path / "rebuilt" / directory) == files_in(evening.root / directory)
    assert promised.seq > 250
    assert (promised.key, len(promised.backups)) == (2, 3)


def test_cuts_do_harm_when_nothing_is_synced(evening):
    careless = copy(evening)
    careless.calls = [call for call in evening.calls if call.kind != "S"]
    harms = list(careless.cuts(sample(careless, 30)))
    assert sum(map(bool, harms)) > len(harms) / 2


def test_cuts_do_harm_when_directories_alone_are_not_synced(evening):
    directories = {call.inode for call in evening.calls if call.data.endswith(b"/backups\n")}
    careless = copy(evening)
    careless.calls = [call for call in evening.calls if not (call.kind == "S" and call.inode in directories)]
    assert any(harm and "lost a backup" in harm for harm in careless.cuts(after_renames(careless, ("lost",))))


def test_a_cut_while_damage_is_set_aside_loses_neither_the_file_nor_the_offer(shim, tmp_path):
    data = shim.root / "data"
    with Served(data) as table:
        seq = begin(table)["seq"]
        table.post("/api/backups")
    (data / DATABASE).write_bytes(noise := b"noise" * 1000)
    table.log.unlink()
    disk, table = Disk(shim.root), Served(data, env=shim.env)
    table.log = tmp_path / "log"
    with table:
        assert table.state["rescue"]
    after, chance = tmp_path / "after", random.Random(1)
    for call in shim.calls():
        disk.follow(call)
        for fate in FATES[:2] if call.kind != "N" else ():
            disk.cut(after, fate, chance)
            with open_store(Folder(after / "data")) as store:
                assert store.seq > seq
                assert store.settings.rescue.backup
            assert noise in [path.read_bytes() for path in after.glob(f"data/damaged-*/{DATABASE}")]
            shutil.rmtree(after)

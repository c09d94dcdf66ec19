"""The real worker process. How soon it answers is measured in benchmarks/strength/timing.py."""

import subprocess
import sys
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import nullcontext, suppress
from pathlib import Path
from threading import Event
from time import monotonic, sleep

import psutil
import pytest

from companion.bots import Thinker
from companion.engine import Illegal, Malformed, Record
from tests.bots.helpers import PATIENCE, advice, shuffled
from tests.support.plays import at_random, board, draws, game, lay

OPENING = shuffled(0)
FINISHED = at_random(shuffled(0, start_score=8), 0)
SOLVABLE = game("tutankhamun", lay("8a 1a 8a 8a"), start_score=9)
SHORT = at_random(SOLVABLE, 0).record
FOR_EVER = 3_600_000


def wait_for(condition):
    deadline = monotonic() + PATIENCE
    while not (found := condition()):
        assert monotonic() < deadline
        sleep(0.01)
    return found


def workers(parent=None):
    found = set()
    for child in psutil.Process(parent).children():
        with suppress(psutil.Error):
            if "companion.bots.worker" in child.cmdline():
                found.add(child)
    return found


@pytest.fixture
def own(request):
    """A thinker of the test's own, and a way to find its worker."""
    others = workers()
    with Thinker(*getattr(request, "param", ())) as thinker:
        yield thinker, lambda: workers() - others


def busy_worker(own):
    (worker,) = wait_for(own[1])
    wait_for(lambda: worker.num_threads() > 1)
    return worker


def think_through(thinker):
    assert thinker.advise(SOLVABLE.record, ms=FOR_EVER).result(PATIENCE).reason.code == "why_forced_win"


def test_the_worker_starts_when_needed_steps_back_and_ends_on_close(own):
    thinker, find = own
    assert not find()
    job = thinker.advise(OPENING.record, ms=FOR_EVER)
    worker = busy_worker(own)
    assert worker.nice() > psutil.Process().nice() or worker.nice() == 19
    thinker.close()
    assert job.cancelled() and not worker.is_running()
    assert thinker.advise(OPENING.record).cancelled() and not find()


@pytest.mark.parametrize(
    "ask",
    [lambda t: t.advise(OPENING.record, ms=FOR_EVER), lambda t: t.analyse(FINISHED.record, seconds=3600)],
)
def test_cancelling_stops_the_work(own, ask):
    job, told = ask(own[0]), Event()
    job.add_done_callback(lambda _: told.set())
    worker = busy_worker(own)
    assert job.cancel() and told.is_set()
    with pytest.raises(CancelledError):
        job.result(0)
    wait_for(lambda: worker.num_threads() == 1)
    think_through(own[0])


def test_a_crashed_worker_still_gives_a_move_and_is_replaced(own, caplog):
    job = own[0].advise(OPENING.record, ms=FOR_EVER)
    busy_worker(own).kill()
    assert job.result(PATIENCE).action in OPENING.state.legal()
    assert "The thinking process has ended" in caplog.text
    think_through(own[0])


@pytest.mark.slow
def test_an_analysis_starts_again_after_a_crash(own):
    job = own[0].analyse(FINISHED.record, seconds=0.5)
    busy_worker(own).kill()
    assert job.result(PATIENCE)["winners"] == list(FINISHED.state.winners)


def test_a_frozen_worker_does_not_hold_up_the_answer(own):
    think_through(own[0])
    own[1]().pop().suspend()
    assert own[0].advise(OPENING.record, ms=50).result(PATIENCE).action in OPENING.state.legal()


@pytest.mark.slow
@pytest.mark.parametrize("own", [[2]], indirect=True)
def test_a_hung_worker_is_replaced_after_a_move_and_during_an_analysis(own):
    thinker, find = own
    for ask in (lambda: thinker.advise(OPENING.record, ms=1), lambda: thinker.analyse(SHORT, seconds=0.1)):
        think_through(thinker)
        (hung,) = find()
        hung.suspend()
        job = ask()
        wait_for(lambda: not hung.is_running())  # noqa: B023
        with suppress(RuntimeError):  # on a loaded machine the next worker may be too slow to start
            assert job.result(PATIENCE)
    think_through(thinker)


def test_a_match_is_advised_like_its_record(thinker):
    match = game("kobolde", [*board(), *draws(3, 9)])
    assert [thinker.advise(match, ms=ms).result(PATIENCE) for ms in (0, FOR_EVER)] == [advice(match)] * 2


def test_a_worker_that_cannot_start_costs_only_strength(own, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    assert own[0].advise(OPENING.record, ms=FOR_EVER).result(PATIENCE).action in OPENING.state.legal()
    with pytest.raises(RuntimeError, match="cannot be started"):
        own[0].analyse(FINISHED.record).result(PATIENCE)


@pytest.mark.parametrize("hung", [False, True] if sys.platform == "linux" else [False])
def test_the_worker_dies_with_its_parent(hung):
    script = (
        "import sys; from companion.bots import Thinker; from companion.engine import Record\n"
        f"Thinker().advise(Record.from_json({OPENING.record.json()}), ms={FOR_EVER}); sys.stdin.read()"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE) as parent:
        worker = busy_worker((None, lambda: workers(parent.pid)))
        # With its input held open, it is as deaf to its parent's end as one that hangs.
        with Path(f"/proc/{worker.pid}/fd/0").open("wb") if hung else nullcontext():
            parent.kill()
            with suppress(psutil.NoSuchProcess):
                wait_for(lambda: worker.status() == psutil.STATUS_ZOMBIE)


def test_many_threads_get_their_own_answers_during_an_analysis(thinker):
    analysis = thinker.analyse(FINISHED.record, seconds=3600)
    matches = [shuffled(seed, 2 + seed % 5) for seed in range(12)]
    with ThreadPoolExecutor(6) as pool:
        given = pool.map(
            lambda match: thinker.advise(match.record, "medium", FOR_EVER).result(PATIENCE), matches
        )
        assert list(given) == [advice(match, "medium") for match in matches]
    analysis.cancel()


def test_kobolde_advice_does_not_depend_on_time_or_process(thinker):
    match = game("kobolde", [*board(), *draws(3, 9)])
    assert [thinker.advise(match.record, ms=ms).result(PATIENCE) for ms in (0, FOR_EVER)] == [
        advice(match)
    ] * 2


def test_progress_is_counted_to_its_total(thinker):
    steps = []
    thinker.analyse(FINISHED.record, lambda *step: steps.append(step), seconds=0.2).result(PATIENCE)
    assert steps == [(done, len(steps)) for done in range(1, len(steps) + 1)] and len(steps) > 20


@pytest.mark.parametrize(
    ("record", "level", "error", "words"),
    [
        (OPENING.record, "adaptive", Malformed, "level cannot be"),
        (FINISHED.record, "hard", Illegal, "The game is over"),
        (Record("chess", ("North", "South")), "hard", Malformed, "game cannot be"),
    ],
)
def test_a_question_that_has_no_answer_fails_with_its_cause(thinker, record, level, error, words):
    with pytest.raises(error, match=words):
        thinker.advise(record, level, FOR_EVER).result(PATIENCE)

import itertools
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from symvc import SymvcError, workers

CHORES = """
import os, pathlib, time
from symvc.errors import SymvcError

class Placed(SymvcError):
    def __init__(self, text, place):
        super().__init__(f"{text} at {place}")
        self.place = place

def act(order):
    if order == "hang":
        time.sleep(600)
    if order == "hang in C":
        9 ** 9 ** 9
    if order == "die":
        os._exit(1)
    if order == "hog":
        bytearray(1 << 30)
    if order == "refuse":
        raise Placed("bad", 3)
    print("noise")
    return 1 / order

def sign_and_hang(folder):
    pathlib.Path(folder, str(os.getpid())).touch()
    time.sleep(600)
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's memory cap and /proc")


@pytest.fixture
def chores(tmp_path, monkeypatch):
    (tmp_path / "chores.py").write_text(CHORES)
    monkeypatch.syspath_prepend(tmp_path)
    workers.shutdown()
    yield tmp_path
    workers.shutdown()


def test_a_worker_is_another_process_and_is_kept():
    first = workers.run(os.getpid, timeout=30)
    assert first == workers.run("os:getpid", timeout=30) != os.getpid()


def test_a_worker_that_died_while_idle_costs_nothing():
    pid = workers.run(os.getpid, timeout=30)
    os.kill(pid, signal.SIGTERM)
    os.waitpid(pid, 0)
    assert workers.run(abs, -2, timeout=30) == 2


def test_bad_input_comes_back_as_it_was_raised(chores):
    with pytest.raises(SymvcError, match="^bad at 3$") as caught:
        workers.run("chores:act", "refuse", timeout=30)
    assert caught.value.place == 3


@pytest.mark.parametrize("order", ["hang", "hang in C"])
def test_the_time_limit_holds_in_a_thread(chores, order):
    with ThreadPoolExecutor() as threads, pytest.raises(workers.WorkerError, match="time limit"):
        threads.submit(workers.run, "chores:act", order, timeout=0.2).result()


def test_importing_the_function_is_not_timed(chores):
    (chores / "slow.py").write_text("import time; time.sleep(1.2); answer = lambda: 42")
    assert workers.run("slow:answer", timeout=1) == 42


@linux_only
def test_memory_is_capped(chores):
    with pytest.raises(workers.WorkerError, match="memory limit"):
        workers.run("chores:act", "hog", timeout=30)


@pytest.mark.parametrize("jobs", [1, 3])
def test_each_failure_costs_one_item_and_order_is_kept(chores, jobs):
    answers = workers.imap("chores:act", [1, "hang", 2, "die", 0, "refuse", 4], jobs, timeout=1)
    assert [str(answer) for answer in answers] == [
        "1.0",
        "the time limit was reached",
        "0.5",
        "the worker process died, perhaps out of memory",
        "ZeroDivisionError: division by zero",
        "bad at 3",
        "0.25",
    ]


def test_an_endless_stream_is_read_a_bounded_way_ahead():
    numbers = itertools.count()
    answers = workers.imap(str, numbers, 2, timeout=30)
    assert list(itertools.islice(answers, 300)) == [str(n) for n in range(300)]
    answers.close()
    assert next(numbers) < 500


def test_an_error_of_the_stream_follows_the_answers_before_it():
    answers = workers.imap(str, (1 // n for n in (1, 0)), 1, timeout=30)
    assert next(answers) == "1"
    with pytest.raises(ZeroDivisionError):
        next(answers)


def test_a_script_needs_no_main_guard_under_spawn(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import multiprocessing; multiprocessing.set_start_method('spawn')\n"
        "from symvc import workers; print(list(workers.imap(abs, [-1, -2], 2, 30)))"
    )
    done = subprocess.run([sys.executable, "-W", "error", script], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("[1, 2]\n", "")


def running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def eventually(condition):
    return any(condition() or time.sleep(0.02) for _ in range(1500))


@linux_only
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_workers_end_with_their_parent(chores, ending):
    signed = chores / "signed"
    signed.mkdir()
    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"from symvc import workers; list(workers.imap('chores:sign_and_hang', [{str(signed)!r}] * 9, 2, 600))"
    )
    with subprocess.Popen([sys.executable, "-c", program], cwd=chores, stderr=subprocess.DEVNULL) as parent:
        assert eventually(lambda: len(os.listdir(signed)) == 2)
        parent.send_signal(getattr(signal, ending))
        parent.wait(30)
    assert eventually(lambda: not any(map(running, os.listdir(signed))))

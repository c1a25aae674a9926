"""The parent's side: lend out workers, keep their clocks, and replace those that hang or die.

Workers are plain subprocesses. multiprocessing would import the author's script again in each of them.
"""

import atexit
import contextlib
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable
from io import BufferedIOBase
from queue import Empty, SimpleQueue
from typing import Any, TypeVar, cast

from symvc.errors import SymvcError
from symvc.workers.serve import FAILED, REFUSED, relay, send

Item = TypeVar("Item")
Value = TypeVar("Value")

GRACE = 0.5  # seconds to add to a cooperative deadline, so that a search can say where it stopped
_START_SECONDS = 120.0
_LONGEST_WAIT = 1e6
_MOST_PER_CORE = 4  # more workers would only cost memory, and let claims run out of time while they wait
_BACKLOG = 64  # items in flight for each job, so that one slow item does not idle the other workers
_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from symvc.workers.serve import serve; serve()"
# Fixed hashes make searches repeat. The other two keep libraries from reserving the address space that is capped.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}


class WorkerError(Exception):
    """A call that ran out of time or memory, crashed, or raised something other than a SymvcError."""

    def __init__(self, reason: str, seconds: float = 0.0) -> None:
        super().__init__(reason)
        self.seconds = seconds


class _Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", *["-O"] * sys.flags.optimize, "-c", _BOOT, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get("SYMVC_DEBUG") else subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,  # Ctrl-C reaches the parent alone, which then kills its workers
        )
        self._requests = cast(BufferedIOBase, self._process.stdin)
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(self, function: object, args: tuple[object, ...], timeout: float) -> Any:
        timeout = min(timeout, _LONGEST_WAIT)
        try:
            with contextlib.suppress(BrokenPipeError):  # a dead worker is reported by the wait below
                send(self._requests, (function, args, timeout))
            self._reply(_START_SECONDS)
            status, value = self._reply(timeout)
        except BaseException:
            self.close()
            raise
        if status == REFUSED:
            kind, arguments, attributes = value
            error = kind.__new__(kind, *arguments)
            vars(error).update(attributes)
            raise error
        return value

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.kill()
        with contextlib.suppress(OSError):
            self._requests.close()

    def _listen(self) -> None:
        with cast(BufferedIOBase, self._process.stdout) as stream:
            relay(stream, self._replies)
        self._replies.put(b"")

    def _reply(self, timeout: float) -> tuple[int, Any]:
        began = time.perf_counter()
        try:
            data = self._replies.get(timeout=timeout)
        except Empty:
            raise WorkerError("the time limit was reached", timeout) from None
        status, value = pickle.loads(data) if data else (FAILED, "the worker process died, perhaps out of memory")
        if status == FAILED:
            raise WorkerError(value, time.perf_counter() - began)
        return status, value


_idle: list[_Worker] = []


@contextlib.contextmanager
def _borrowed() -> Generator[_Worker]:
    worker = None
    with contextlib.suppress(IndexError):
        while not (candidate := _idle.pop()).alive:
            candidate.close()
        worker = candidate
    worker = worker or _Worker()
    try:
        yield worker
    finally:
        _idle.append(worker)


def run(function: Callable[..., Value] | str, *args: object, timeout: float) -> Value:
    """`function(*args)` in a worker, which is killed `timeout` seconds after the call begins.

    The function must be importable. Naming it as "module:name" spares this process the import, which is never timed.
    A SymvcError is raised again here, and every other failure is a WorkerError.
    """
    with _borrowed() as worker:
        return cast(Value, worker.call(function, args, timeout))


def imap(
    function: Callable[[Item], Value] | str, items: Iterable[Item], jobs: int, timeout: float
) -> Generator[Value | SymvcError | WorkerError]:
    """`function(item)` for each item, in order and as soon as it is known; a failure is yielded, not raised.

    `items` is read in a thread of its own, a bounded way ahead. Closing the generator kills the busy workers.
    """
    from concurrent.futures import Future, ThreadPoolExecutor

    jobs = min(jobs, _MOST_PER_CORE * usable_cores())
    busy: set[_Worker] = set()
    stopped = threading.Event()
    room = threading.Semaphore(jobs * _BACKLOG)
    pending: SimpleQueue[Future[Any] | Exception | None] = SimpleQueue()
    lanes = ThreadPoolExecutor(jobs)

    def attempt(item: Item) -> Any:
        with _borrowed() as worker:
            busy.add(worker)
            try:
                return None if stopped.is_set() else worker.call(function, (item,), timeout)
            except (SymvcError, WorkerError) as failure:
                return failure
            finally:
                busy.discard(worker)

    def feed() -> None:
        try:
            for item in items:
                room.acquire()
                pending.put(lanes.submit(attempt, item))  # raises once the lanes are shut down
            pending.put(None)
        except Exception as error:
            pending.put(error)

    threading.Thread(target=feed, daemon=True).start()
    try:
        while (answer := pending.get()) is not None:
            if isinstance(answer, Exception):
                raise answer
            yield answer.result()
            room.release()
    finally:
        stopped.set()
        lanes.shutdown(wait=False, cancel_futures=True)
        room.release()
        for worker in busy.copy():
            worker.kill()


def shutdown() -> None:
    """End the idle workers. The next call starts a fresh one."""
    with contextlib.suppress(IndexError):
        while True:
            _idle.pop().close()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


atexit.register(shutdown)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)

"""The worker's side: read calls from standard input, and answer each on standard output."""

import contextlib
import faulthandler
import os
import pickle
import sys
import threading
from importlib import import_module
from io import BufferedIOBase
from queue import SimpleQueue

from symvc.errors import SymvcError
from symvc.limits import WORKER_BYTES

# What a reply says: the call has begun, returned, raised a SymvcError, or failed in any other way.
BEGUN, RETURNED, REFUSED, FAILED = range(4)
_ORPHAN_GRACE = 2.0


def send(stream: BufferedIOBase, message: object) -> None:
    data = pickle.dumps(message)
    stream.write(len(data).to_bytes(8) + data)
    stream.flush()


def relay(stream: BufferedIOBase, inbox: "SimpleQueue[bytes]") -> None:
    """Put each message of `stream`, still pickled, into `inbox`, until the other side is gone."""
    while (size := int.from_bytes(stream.read(8))) and len(data := stream.read(size)) == size:
        inbox.put(data)


def serve() -> None:
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115 (open for life)
    # Nothing that a call reads or prints may touch the conversation with the parent.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    _cap_memory()
    sys.set_int_max_str_digits(0)
    inbox: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        relay(requests, inbox)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        _answer(inbox.get(), replies)


def _answer(request: bytes, replies: BufferedIOBase) -> None:
    try:
        function, args, timeout = pickle.loads(request)
        if isinstance(function, str):
            module, _, name = function.partition(":")
            function = getattr(import_module(module), name)
        send(replies, (BEGUN, None))
        # This timer needs no interpreter lock, so it ends even an orphan that is stuck inside a C library.
        faulthandler.dump_traceback_later(timeout + _ORPHAN_GRACE, exit=True, file=2)
        send(replies, (RETURNED, function(*args)))
    except SymvcError as error:
        # Sent in parts, because pickle cannot rebuild an exception whose constructor takes other arguments.
        send(replies, (REFUSED, (type(error), error.args, vars(error))))
    except MemoryError:
        send(replies, (FAILED, f"the memory limit of {WORKER_BYTES >> 20} MB was reached"))
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
        send(replies, (FAILED, f"{type(error).__name__}: {error}"))
    finally:
        faulthandler.cancel_dump_traceback_later()


def _cap_memory() -> None:
    if sys.platform != "win32":
        import resource

        # This fails where a lower cap is already in force, and on macOS, which has no such cap.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (WORKER_BYTES, WORKER_BYTES))

"""Persistent worker processes that can be killed, as the backstop of every time and memory limit."""

from symvc.workers.pool import GRACE, WorkerError, imap, run, shutdown, usable_cores

__all__ = ["GRACE", "WorkerError", "imap", "run", "shutdown", "usable_cores"]

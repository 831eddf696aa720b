"""Threads for the user's blocking code.

The standard pool joins its threads at exit, so one stuck call would outlast Ctrl-C.
"""

from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Semaphore, Thread

_Jobs = SimpleQueue[tuple[Callable[[], object], Future[object]] | None]


class DaemonThreads:
    """Grows to as many threads as there are calls at once. Use it from one thread."""

    def __init__(self) -> None:
        self._start_afresh()

    def submit(self, call: Callable[[], object]) -> Future[object]:
        if not self._idle.acquire(blocking=False):
            Thread(target=_work, args=(self._jobs, self._idle), daemon=True).start()
            self._started += 1
        future: Future[object] = Future()
        self._jobs.put((call, future))
        return future

    def close(self) -> None:
        """Each thread ends after its current call, which nothing waits for."""
        for _ in range(self._started):
            self._jobs.put(None)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._jobs: _Jobs = SimpleQueue()
        self._idle = Semaphore(0)
        self._started = 0


def _work(jobs: _Jobs, idle: Semaphore) -> None:
    while job := jobs.get():
        call, future = job
        if not future.set_running_or_notify_cancel():
            idle.release()
            continue
        # Idle is signalled before the result, so that calls made in turn share one thread.
        try:
            result = call()
        except BaseException as error:
            idle.release()
            future.set_exception(error)
        else:
            idle.release()
            future.set_result(result)

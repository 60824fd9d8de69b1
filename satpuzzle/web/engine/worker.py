"""A process that answers one question at a time, and drops it when it is told to."""

import _thread
import logging
import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
from types import FrameType
from typing import Any

from satpuzzle.core import jit
from satpuzzle.core.parallel import inherit
from satpuzzle.parent_watch import die_when_closed, follow_parent
from satpuzzle.web.engine.questions import Questions, line, reply

STOP = None  # asked of a worker, in place of a name and a body
LOADING, COMPILING = b"loading\n", line(status="compiling")  # said before an answer
SECONDS_PER_LOOK = 0.1


def framed(message: bytes) -> bytes:
    return len(message).to_bytes(8) + message


class Worker:
    """The main thread answers, and two others listen and watch."""

    def __init__(self) -> None:
        self._replies = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # what a puzzle prints must not reach the replies
        self._requests = os.fdopen(os.dup(0), "rb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # or on Windows, imports wait for the reader
        self._asked = queue.SimpleQueue[tuple[str, object]]()
        self._speaking = threading.Lock()
        self._is_answering = self._must_stop = False

    def run(self) -> None:
        entries, pickled = self._received()
        inherit(entries)
        questions: Questions = pickle.loads(pickled)
        jit.loader.announce = lambda: self._say(COMPILING)
        signal.signal(signal.SIGINT, self._interrupted)
        for job in self._listen, self._watch:
            threading.Thread(target=job, daemon=True).start()
        self._say(b"")  # ready
        while True:
            name, body = self._asked.get()
            try:
                self._is_answering = True
                said = reply(questions[name], body)
                self._is_answering = False
            except KeyboardInterrupt:
                self._is_answering = False
                said = line(error="it was stopped")
            self._say(said)

    def _received(self) -> Any:
        try:
            return pickle.loads(self._requests.read(int.from_bytes(self._requests.read(8))))
        except EOFError:
            os._exit(0)  # the server has gone

    def _say(self, message: bytes) -> None:
        with self._speaking:
            self._replies.write(framed(message))
            self._replies.flush()

    def _listen(self) -> None:
        while True:
            request = self._received()
            self._must_stop = request is STOP
            _interrupt() if self._must_stop else self._asked.put(request)

    def _watch(self) -> None:
        main = threading.main_thread().ident or 0
        while True:
            time.sleep(SECONDS_PER_LOOK)
            if self._is_answering and _is_loading(sys._current_frames()[main]):
                self._say(LOADING)
            elif self._is_answering and self._must_stop:
                _interrupt()

    def _interrupted(self, _signal: int, frame: FrameType | None) -> None:
        # Half a module would stay broken, and half a compilation would have to start again.
        if self._is_answering and self._must_stop and not _is_loading(frame):
            self._must_stop = False
            raise KeyboardInterrupt


def _interrupt() -> None:
    if sys.platform == "win32":
        _thread.interrupt_main()
    else:  # which also ends a wait
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def _is_loading(frame: FrameType | None) -> bool:
    codes = (each.f_code for each, _ in traceback.walk_stack(frame)) if frame else ()
    is_importing = any(code.co_filename.startswith("<frozen importlib") for code in codes)
    return is_importing or jit.loader.is_loading


if __name__ == "__main__":
    parent, lifeline = map(int, sys.argv[1:])
    die_when_closed(lifeline)
    follow_parent(parent)
    logging.basicConfig(format="satpuzzle: %(message)s")
    Worker().run()

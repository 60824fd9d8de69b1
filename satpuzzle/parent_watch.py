"""Making a child process end with its parent. It is in no stage, so that it imports no NumPy.

A thread can watch the parent, but not while CaDiCaL holds the GIL. So on Windows and Linux the
operating system is asked to do the killing.
"""

import os
import sys
import threading
import time

SECONDS_PER_LOOK = 0.1


def follow_parent(parent: int) -> None:
    """Exit when the process with this ID does, even if that is killed outright."""
    if sys.platform == "win32":
        _join_job_held_by(parent)
    else:
        threading.Thread(target=_watch, args=[parent], daemon=True).start()


def _watch(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(SECONDS_PER_LOOK)
    os._exit(1)


def die_when_closed(pipe: int) -> None:
    """Have SIGIO sent once a silent pipe loses its writer. It kills on Linux; macOS ignores it."""
    if sys.platform == "linux":
        import fcntl

        fcntl.fcntl(pipe, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_ASYNC)


if sys.platform == "win32":
    import _winapi
    import ctypes
    from ctypes.wintypes import DWORD, HANDLE

    EXTENDED_LIMITS = 9
    KILL_ON_JOB_CLOSE = 0x2000

    def _join_job_held_by(parent: int) -> None:
        """Windows kills a job's processes when its last handle closes. The parent gets that one."""
        try:
            holder = _winapi.OpenProcess(_winapi.PROCESS_DUP_HANDLE, False, parent)
            windows, me = ctypes.WinDLL("kernel32"), _winapi.GetCurrentProcess()
            job = windows.CreateJobObjectW(None, None)
            limits = (DWORD * 36)()  # a 64-bit JOBOBJECT_EXTENDED_LIMIT_INFORMATION
            limits[4] = KILL_ON_JOB_CLOSE
            size = ctypes.sizeof(limits)
            windows.SetInformationJobObject(HANDLE(job), EXTENDED_LIMITS, limits, size)
            windows.AssignProcessToJobObject(HANDLE(job), HANDLE(me))
            move = _winapi.DUPLICATE_SAME_ACCESS | _winapi.DUPLICATE_CLOSE_SOURCE
            _winapi.DuplicateHandle(me, job, holder, 0, False, move)
        except OSError:
            os._exit(1)  # the parent has gone already

"""Writing to the name of an open descriptor adds to what is there."""

import os
import subprocess
import sys

import pytest

import satpuzzle as sp

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses /dev/fd and /proc")

SCRIPT = """
import sys
from satpuzzle.core.files import write_atomically
print("printed")
write_atomically(sys.argv[1], "written\\n")
print("printed again")
"""


@pytest.mark.parametrize("mode", ["w", "a"])
@pytest.mark.parametrize(
    "name", ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "/proc/thread-self/fd/1", "link"]
)
def test_redirected_output_keeps_all_that_is_written_in_order(tmp_path, name, mode):
    (tmp_path / "link").symlink_to("/dev/stdout")
    with open(tmp_path / "log", mode, buffering=1) as log:
        log.write("before\n")
        subprocess.run([sys.executable, "-c", SCRIPT, name], stdout=log, cwd=tmp_path, check=True)
        log.write("after\n")
    assert (tmp_path / "log").read_text() == "before\nprinted\nwritten\nprinted again\nafter\n"


def test_the_descriptor_of_a_parent_is_added_to(tmp_path):
    with open(tmp_path / "log", "a", buffering=1) as log:
        log.write("before\n")
        name = f"/proc/{os.getpid()}/fd/{log.fileno()}"
        subprocess.run([sys.executable, "-c", SCRIPT, name], capture_output=True, check=True)
    assert (tmp_path / "log").read_text() == "before\nwritten\n"


def test_a_descriptor_that_is_open_for_reading_is_not_written(tmp_path):
    (tmp_path / "input").write_text("kept")
    with open(tmp_path / "input") as file, pytest.raises(OSError, match="/dev/fd/"):
        sp.write_atomically(f"/dev/fd/{file.fileno()}", "lost")
    assert (tmp_path / "input").read_text() == "kept"

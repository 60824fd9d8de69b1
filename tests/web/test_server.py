"""The server's guards, and its workers, by plain HTTP."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest

import satpuzzle as sp
from satpuzzle.core import jit
from satpuzzle.web import server as server_module
from satpuzzle.web.engine import pool
from satpuzzle.web.engine.questions import Question
from satpuzzle.web.server import Server
from tests.web.client import ask, sent


def questions():
    """Local functions, which a worker gets by value, as it does those of a script."""

    def nap(path):
        try:
            open(path, "w").close()
            time.sleep(60)
        finally:
            os.remove(path)

    def deaf(_):
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        time.sleep(60)

    def compiling(_):
        with jit.loader._loading():
            jit.loader.announce()
            time.sleep(0.9)
        return "compiled"

    return {
        "echo": Question(lambda body: body, is_local=True),
        "pid": Question(lambda _: (print("noise"), os.getpid())[1]),
        "parse": Question(lambda text: sp.parse(text).kind),
        "fail": Question(lambda _: 1 / 0),
        "die": Question(lambda _: os._exit(1)),
        "nap": Question(nap),
        "slow": Question(lambda _: time.sleep(60), 0.05),
        "deaf": Question(deaf, 0.3),
        "compiling": Question(compiling, 0.6),
    }


@pytest.fixture(scope="module")
def server(serve):
    return serve("<p>the page</p>", questions())


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    monkeypatch.setattr(pool, "SECONDS_TO_HEED", 20)  # for a busy machine


def request(server, method="POST", path="/ask/echo?{}", body="1", **headers):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path.format(urlsplit(server.address).query), body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def listening(port):
    ours = [each for each in psutil.Process().net_connections() if each.status == "LISTEN"]
    return [each.laddr.ip for each in ours if each.laddr.port == port]


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_document_is_served_on_loopback_and_cannot_be_framed_or_cached(server):
    status, text, headers = request(server, "GET", "/?{}", None)
    assert (status, text) == (200, "<p>the page</p>")
    assert headers["content-security-policy"] == "frame-ancestors 'none'"
    assert headers["cache-control"] == "no-store"
    assert listening(server.port) == ["127.0.0.1"]


@pytest.mark.parametrize("query", ["", "?token=", "?token=wrong", "?token=%C3%A9", "?{}x"])
def test_nothing_is_served_without_the_token(server, query):
    for method, path in ("GET", "/"), ("POST", "/ask/echo"):
        status, text, _ = request(server, method, path + query)
        assert status == 403
        assert "the address that satpuzzle printed" in text


def test_only_its_own_host_and_origin_are_answered(server):
    for host in f"127.0.0.1:{server.port}", "localhost:9000":
        assert request(server, host=host, origin=f"http://{host}")[:2] == (200, '{"answer":1}\n')
    for host in "other.invalid", f"localhost.other.invalid:{server.port}", "":
        assert request(server, host=host)[0] == 403
    for origin in "null", "http://other.invalid", f"http://127.0.0.1:{server.port + 1}":
        assert request(server, origin=origin)[0] == 403


def test_nothing_else_is_served(server):
    for path in "/ask/echo", "/server.py", "/../pyproject.toml", "/assets/engine.js":
        assert request(server, "GET", path + "?{}", None)[0] == 404
    for path in "/", "/echo", "/ask/other":
        assert request(server, "POST", path + "?{}")[0] == 404


@pytest.mark.parametrize("body", ["", "{", b"\xff", "[" * 100_000], ids=range(4))
def test_a_question_must_be_json(server, body):
    assert request(server, body=body)[:2] == (400, "The question is not JSON.")


def test_a_question_is_bounded_in_size_and_in_the_time_that_it_takes_to_come(server, monkeypatch):
    assert request(server, body="", content_length="4000001")[0] == 413
    monkeypatch.setattr(server_module, "MOST_BYTES", 10)
    chunked = "6\r\n123456\r\n" * 2 + "0\r\n\r\n"
    assert request(server, body=chunked, transfer_encoding="chunked")[0] == 413
    monkeypatch.setattr(server_module, "SECONDS_TO_SEND", 0.01)
    assert request(server, body="1", content_length="5")[0] == 408


def test_errors_are_told_and_the_worker_goes_on(server):
    worker = ask(server, "pid")["answer"]
    assert worker != os.getpid()
    assert "unknown kind 'chess'" in ask(server, "parse", "kind: chess\n.")["error"]
    assert ask(server, "fail") == {"error": "internal failure: ZeroDivisionError: division by zero"}
    assert ask(server, "slow") == {"error": "there was no answer in 0.05 s"}
    until(lambda: ask(server, "pid") == {"answer": worker})


def test_compiling_is_announced_and_is_not_timed(server):
    with closing(sent(server, "compiling")) as connection:
        lines = list(map(json.loads, connection.getresponse()))
    assert lines == [{"status": "compiling"}, {"answer": "compiled"}]


def test_a_slow_question_holds_up_no_other_and_stops_when_it_is_cancelled(server, tmp_path):
    worker, sign = ask(server, "pid"), tmp_path / "napping"
    with closing(sent(server, "nap", str(sign))):
        until(sign.exists)
        assert ask(server, "pid") != worker
        assert sign.exists()
    until(lambda: not sign.exists() and ask(server, "pid") == worker)  # which is still warm


def test_a_worker_that_will_not_stop_or_that_dies_is_replaced(server, monkeypatch):
    monkeypatch.setattr(pool, "SECONDS_TO_HEED", 0.05)
    worker = ask(server, "pid")["answer"]
    assert "no answer" in ask(server, "deaf")["error"]
    until(lambda: has_ended(worker))
    assert ask(server, "die") == {"error": "the engine stopped; out of memory?"}
    assert ask(server, "pid")["answer"] != worker


def test_a_port_that_is_taken_is_passed_over_or_refused(server):
    with pytest.raises(sp.PuzzleError, match=f"port {server.port} cannot be used: address already"):
        Server("", {}, server.port)
    with Server("", {}, server.port, 0) as other:
        assert other.port != server.port
        assert other.address[-22:] != server.address[-22:]
    assert listening(other.port) == []


SCRIPT = """
import satpuzzle as sp

class Dots(sp.GridBoard):
    "Ink each 1."
    kind = "dots"
    numbers = sp.Numbers(most=1)

    def encode(self, model):
        model.clue("dot", "it is as shown").holds(model.flags(self.shape) == self.numbers)

sp.core.jit.loader.patience = 60
sp.serve(Dots([[1, 0]]), port=0, browser=False)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_a_script_serves_its_own_kind_until_ctrl_c_and_leaves_no_process():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", SCRIPT], **pipes) as script:
        try:
            script.address = script.stdout.readline().strip()
            script.port = urlsplit(script.address).port
            level = ask(script, "level", {"index": 0})["answer"]["level"]
            assert (level["name"], level["rules"]) == ("Dots", ["Ink each 1."])
            workers = psutil.Process(script.pid).children(recursive=True)
        finally:
            script.send_signal(signal.SIGINT)
        assert script.wait(30) == 0
        assert script.stderr.read().count("\n") == 1
    assert workers
    assert all(has_ended(worker.pid) for worker in workers)

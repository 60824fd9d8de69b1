import json
import os
import subprocess
import sys
import time

import jsonschema
import pytest

import satpuzzle as sp
from encoders import Beacon, RushHour
from satpuzzle.core import parallel
from satpuzzle.packs.curve import Course
from satpuzzle.packs.orders import strands
from tests.genres.samples import SAMPLES
from tests.support import BUILT_IN, ROOT

REQUEST = {"grades": ["tutorial", "easy", "medium"], "seed": 7}


@pytest.fixture(scope="module")
def pack():
    return sp.build_pack("beacon", 24, workers=1, **REQUEST)


def test_a_pack_obeys_its_schema_and_its_curve(pack, tmp_path):
    pack.save(tmp_path / "pack.json")
    jsonschema.validate(json.loads((tmp_path / "pack.json").read_text()), sp.pack_schema())
    assert sp.load_pack(tmp_path / "pack.json") == pack
    assert [level.grade["technique"] for level in pack.levels[::8]] == REQUEST["grades"]
    scores = [level.grade["score"] for level in pack.levels[:8]]
    assert scores == sorted(scores)
    level = pack.levels[-1]
    assert sp.generate("beacon", level.size, level.target, level.seed) == pack.boards[-1]
    assert sp.verify_pack(pack, workers=1) == []


@pytest.mark.parametrize("kind", BUILT_IN)
def test_every_kind_packs(kind):
    small = sp.build_pack(kind, 2, size=5 if kind in SAMPLES else None, seed=1, workers=1)
    jsonschema.validate(json.loads(small.dumps()), sp.pack_schema())
    assert sp.verify_pack(small, workers=1) == []
    small.levels[0].solution.update(small.levels[1].solution)
    assert {failure.level for failure in sp.verify_pack(small, workers=1)} == {1}


def test_verify_names_each_failing_level(pack, tmp_path):
    data = json.loads(pack.dumps())
    levels = data["levels"]
    levels[0]["solution"]["grid"][0][0] = 7
    levels[2]["grade"]["technique"] = "expert"
    levels[4]["text"] = sp.dumps(Beacon(["R.."], "red 1"))
    levels[6]["board"]["supply"][0] += 1
    levels[8]["text"] = "nonsense"
    levels[11] = levels[10]
    levels[12]["solution"] = {"grid": None}
    (tmp_path / "bad.json").write_text(json.dumps(data))
    failures = sp.verify_pack(tmp_path / "bad.json", workers=1)
    assert {failure.level for failure in failures} == {1, 3, 5, 7, 9, 12, 13}
    assert "level 12: it repeats level 11" in map(str, failures)


@pytest.mark.parametrize(
    "text", ["", "[]", '{"format": "satpuzzle-pack", "version": 3}', "[" * 10**5]
)
def test_other_files_are_refused(text, tmp_path):
    (tmp_path / "other.json").write_text(text)
    with pytest.raises(sp.PuzzleError):
        sp.load_pack(tmp_path / "other.json")


def test_duplicates_are_redrawn_or_the_build_fails():
    tiny = sp.build_pack("lightup", 8, size=3, seed=1, workers=1)
    assert len(set(map(sp.fingerprint, tiny.boards))) == 8
    with pytest.raises(sp.Undecided, match="only 1 different"):
        sp.build_pack("sudoku", 2, size=1, workers=1)


def test_curves():
    def orders(kind, levels, world=None, sawtooth=0, **asked):
        course = Course(strands(kind, asked), 1, levels, sawtooth)
        return course.orders(range(1, levels + 1), world, None)

    rising = [each.target for each in orders(RushHour, 200, grades={1: 3, 20: 10, 200: 42})]
    assert (rising[0], rising[19], rising[-1], rising) == (3, 10, 42, sorted(rising))
    toothed = orders(RushHour, 9, 3, 0.5, grades=[1, 9])
    assert [each.target for each in toothed] == [1, 2, 3, 3, 4, 6, 4, 7, 9]
    named = orders(Beacon, 3, grades={1: "easy", 3: "hard"}, size=[5, (6, 7), 9])
    assert [each[1:3] for each in named] == [((5, 5), "easy"), ((6, 7), "medium"), ((9, 9), "hard")]


def test_any_number_of_workers_builds_the_same_pack(pack, monkeypatch):
    monkeypatch.setattr(parallel, "SECONDS_ALONE", 0)
    assert sp.build_pack("beacon", 24, workers=2, **REQUEST) == pack


def test_a_killed_build_resumes_with_nothing_lost(pack, tmp_path):
    path = tmp_path / "pack.json"
    script = f"""
import os, satpuzzle as sp
def progress(finished):
    if finished == 10:
        os._exit(9)
sp.build_pack("beacon", 24, {str(path)!r}, progress=progress, workers=1, **{REQUEST})
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 9
    [journal] = tmp_path.iterdir()
    journal.write_text(journal.read_text() + '\n{"text": "cut sh')
    reports = []
    assert sp.build_pack("beacon", 24, path, progress=reports.append, workers=1, **REQUEST) == pack
    assert reports[0] == 11
    assert list(tmp_path.iterdir()) == [path]


def test_a_dask_cluster_that_loses_a_worker(pack):
    distributed = pytest.importorskip("distributed")
    cluster = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.Client(host="127.0.0.1", **cluster) as client:
        victim = next(iter(client.run(os.getpid).values()))

        def progress(finished):
            if finished == 5:
                os.kill(victim, 9)
                time.sleep(0.1)

        assert sp.build_pack("beacon", 24, client=client, progress=progress, **REQUEST) == pack
        assert victim not in client.run(os.getpid, on_error="ignore").values()
        assert sp.verify_pack(pack, client=client) == []
        verdicts = sp.batch(sp.check, pack.boards, client=client)
        assert [verdict.board for verdict in verdicts] == pack.boards

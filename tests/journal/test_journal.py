import json
import resource
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.artifacts import artifact_path
from journal.errors import JournalError
from journal.plan import Cell, Plan, PlannedTask, read_plan, write_plan
from journal.reader import read_journal
from journal.records import ContractRecord
from journal.standing import RunKey, read_sorted_runs
from journal.writer import JournalWriter


def record(seed, **more):
    key = {"task": "s/t", "model": "m", "condition": "hidden", "seed": seed}
    return ContractRecord(
        **{"suite": "contract", "run_id": f"r{seed}", "status": "scored"} | key | more
    )


def write(folder, *records, artifacts=None):
    with JournalWriter(folder) as writer:
        return [writer.append(one, artifacts or {}) for one in records]


def read(folder):
    return read_journal(folder, ContractRecord, "contract")


@given(st.lists(st.tuples(st.integers(0, 3), st.text()), max_size=6))
def test_the_latest_record_of_each_run_comes_back(tmp_path_factory, entries):
    folder = tmp_path_factory.mktemp("journal")
    records = write(folder, *(record(seed, reason=text) for seed, text in entries))
    assert read(folder).latest == {one.run_id: one for one in records}
    assert not read(folder).warnings


def test_a_cut_at_any_byte_loses_no_earlier_record_and_resumes_twice(tmp_path):
    write(tmp_path, record(0), record(1, reason="café ✓"))
    path = tmp_path / "journal.jsonl"
    whole = path.read_bytes()
    first, second = (index for index, byte in enumerate(whole) if byte == ord("\n"))
    for cut in range(len(whole) + 1):
        path.write_bytes(whole[:cut])
        survivors = {"r0"} if cut >= first else set()
        survivors |= {"r1"} if cut >= second else set()
        assert set(read(tmp_path).latest) == survivors
        write(tmp_path, record(2))
        write(tmp_path, record(3))
        assert set(read(tmp_path).latest) == survivors | {"r2", "r3"}
        assert not read(tmp_path).warnings


def test_a_torn_line_is_set_aside_with_a_warning(tmp_path):
    (tmp_path / "journal.jsonl").write_bytes(b'{"format":1,"su')
    assert "torn" in read(tmp_path).warnings[0]
    with JournalWriter(tmp_path) as writer:
        assert "journal.torn" in writer.warnings[0]
    assert (tmp_path / "journal.torn").read_bytes() == b'{"format":1,"su\n'


@given(st.binary(min_size=1).filter(lambda junk: junk.strip() and b"\n" not in junk))
def test_damage_in_the_middle_is_reported_by_line_and_the_rest_loads(tmp_path_factory, junk):
    folder = tmp_path_factory.mktemp("journal")
    write(folder, record(0), record(1))
    first, second = (folder / "journal.jsonl").read_bytes().splitlines(keepends=True)
    (folder / "journal.jsonl").write_bytes(first + junk + b"\n" + second)
    assert set(read(folder).latest) == {"r0", "r1"}
    assert "journal.jsonl:2: damaged" in read(folder).warnings[0]


def test_a_full_disk_loses_nothing_and_leaves_no_half_line(tmp_path):
    write(tmp_path, record(0))
    size = (tmp_path / "journal.jsonl").stat().st_size
    code = f"from tests.journal.test_journal import *; import pathlib; write(pathlib.Path({str(tmp_path)!r}), record(1))"  # noqa: E501
    full = subprocess.run(
        [sys.executable, "-B", "-c", code],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size + 40, size + 40)),
        capture_output=True,
        text=True,
    )
    assert "JournalError" in full.stderr
    assert "free space" in full.stderr
    assert (tmp_path / "journal.jsonl").stat().st_size == size
    write(tmp_path, record(1))
    assert set(read(tmp_path).latest) == {"r0", "r1"}


@pytest.mark.parametrize("line", [{"format": 2}, {"format": 2, "seed": "a new shape"}])
def test_a_newer_format_is_refused_by_name(tmp_path, line):
    write(tmp_path, record(0))
    path = tmp_path / "journal.jsonl"
    path.write_text(json.dumps(json.loads(path.read_text()) | line) + "\n")
    with pytest.raises(JournalError, match="format 2 is newer"):
        read(tmp_path)
    (tmp_path / "plan.json").write_text(json.dumps(line))
    with pytest.raises(JournalError, match="format 2 is newer"):
        read_plan(tmp_path)


def test_another_suites_journal_is_refused(tmp_path):
    write(tmp_path, record(0, suite="belief"))
    with pytest.raises(JournalError, match='holds the "belief" suite'):
        read(tmp_path)


def test_a_second_writer_is_refused(tmp_path):
    with JournalWriter(tmp_path), pytest.raises(JournalError, match="another DriftBench"):
        write(tmp_path, record(0))


def test_new_artifacts_leave_those_of_an_earlier_record_alone(tmp_path):
    (old,) = write(tmp_path, record(0), artifacts={"patch.diff": b"old"})
    (new,) = write(tmp_path, record(0), artifacts={"patch.diff": b"new"})
    assert artifact_path(tmp_path, old, "patch.diff").read_bytes() == b"old"
    assert artifact_path(tmp_path, new, "patch.diff").read_bytes() == b"new"


def test_a_record_cannot_name_a_file_outside_its_folder(tmp_path):
    (tmp_path / "patch.diff").write_text("private")
    (tmp_path / "out").mkdir()
    assert artifact_path(tmp_path / "out", record(0, artifacts=".."), "patch.diff") is None


def test_each_run_stands_in_exactly_one_list(tmp_path):
    now = {"task_hash": "t", "attempt_hash": "a", "scoring_hash": "s"}
    write(
        tmp_path,
        record(0, **now),
        record(1, **now | {"attempt_hash": "old"}),
        record(2, **now | {"task_hash": "old"}),
        record(3, **now | {"scoring_hash": "old"}),
        record(4, **now, status="unscored"),
    )
    cell = Cell(task="s/t", model="m", condition="hidden", seeds=tuple(range(6)), attempt_hash="a")
    task = PlannedTask(task_hashes={"hidden": "t"}, scoring_hash="s")
    write_plan(tmp_path, Plan(suite="contract", tasks={"s/t": task}, cells=(cell,)))
    standing = read_sorted_runs(tmp_path, ContractRecord)
    lists = (standing.scored, standing.stale, standing.outdated, standing.unscored)
    assert [[one.seed for one in runs] for runs in lists] == [[0], [1, 2], [3], [4]]
    assert standing.pending == [RunKey("s/t", "m", "hidden", 5)]


def test_without_a_plan_two_versions_of_a_task_are_still_not_mixed(tmp_path):
    write(
        tmp_path, record(0, task_hash="old", finished="1"), record(1, task_hash="new", finished="2")
    )
    standing = read_sorted_runs(tmp_path, ContractRecord)
    assert [one.seed for one in standing.scored] == [1]
    assert [one.seed for one in standing.stale] == [0]

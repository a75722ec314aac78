"""A service from a published archive, fetched from an index that the test serves."""

import hashlib
import io
import json
import os
import shutil
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from harness.corpus.authoring import new_task
from harness.corpus.catalogue import read_entries
from harness.corpus.editing import pack, unpack
from harness.corpus.inspection import leak_problems
from harness.corpus.loading import load_service, load_tasks
from harness.corpus.selection import select
from harness.errors import InputError
from harness.files import read_tree, write_tree
from harness.matrix.plan import planned_task
from harness.patches import apply_patch
from tests.cli import driftbench
from tests.harness.test_corpus import edit, problems

ARCHIVE = "notes-1.0.tar.gz"


def sdist(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for path, content in files.items():
            member = tarfile.TarInfo(f"notes-1.0/{path}")
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


class Upstream:
    """The template's service, published as a package, with a corpus that pins it."""

    def __init__(self, folder):
        self.root, self.cache = folder / "tasks", folder / "cache"
        self.service = self.root / "notes"
        new_task(self.root, "notes/a")
        edit(self.service / "a/task.yaml", "kind:", "set: real\nkind:")
        files = read_tree(self.service / "source") | {
            "docs/api.yml": (self.service / "openapi.yaml").read_bytes(),
            "docs/guide.md": b"The routes are listed in api.yml.\n",
            "app/framework.py": b"# Swagger UI reads /openapi.json.\nOPENAPI_URL = None\n",
            "setup.py": f"open({str(folder / 'built')!r}, 'w')\n".encode(),
        }
        shutil.rmtree(self.service / "source")
        (self.service / "openapi.yaml").unlink()
        self.content = sdist(files)
        self.sha256 = hashlib.sha256(self.content).hexdigest()
        self.index = folder / "index"
        link = f'<a href="{ARCHIVE}#sha256={self.sha256}">{ARCHIVE}</a>'
        write_tree(self.index / "notes", {ARCHIVE: self.content, "index.html": link.encode()})
        pin = {"package": "notes", "version": "1.0", "sha256": self.sha256}
        pin |= {"contract": "docs/api.yml", "exclude": ["docs/*.md"]}
        edit(self.service / "service.yaml", "runtime:", f"archive: {json.dumps(pin)}\nruntime:")

    def keep(self):
        write_tree(self.cache / "archives", {self.sha256: self.content})

    def task(self):
        return load_tasks(self.root, ["notes/a"])[0]


@pytest.fixture
def upstream(tmp_path, monkeypatch):
    made = Upstream(tmp_path)
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("DRIFTBENCH_CACHE", str(made.cache))
    return made


@pytest.fixture
def cached(upstream):
    upstream.keep()
    return upstream


@pytest.fixture
def served(upstream, monkeypatch):
    handler = partial(SimpleHTTPRequestHandler, directory=upstream.index)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.delenv("PIP_NO_INDEX")
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{server.server_port}/")
        yield upstream
        server.shutdown()


def test_it_is_fetched_once_from_pips_index_and_never_built(served, tmp_path):
    service = served.task().service
    assert service.upstream
    assert "app/main.py" in service.source
    assert not {"docs/api.yml", "docs/guide.md"} & service.source.keys()
    assert not (tmp_path / "built").exists()
    shutil.rmtree(served.index / "notes")
    assert served.task().service == service
    assert problems(served.root) == ""


def test_a_file_with_another_hash_is_refused_and_not_kept(served):
    (served.index / "notes" / ARCHIVE).write_bytes(sdist({"other": b""}))
    with pytest.raises(InputError, match=r"service\.yaml: notes 1\.0 .* has another sha256"):
        served.task()
    assert read_tree(served.cache) == {}


def test_a_damaged_copy_is_fetched_again_from_a_folder_of_links(upstream, monkeypatch):
    monkeypatch.setenv("PIP_FIND_LINKS", str(upstream.index / "notes"))
    write_tree(upstream.cache / "archives", {upstream.sha256: upstream.content[:50]})
    assert "app/main.py" in upstream.task().service.source
    assert (upstream.index / "notes" / ARCHIVE).exists()


def test_listing_and_a_core_run_need_no_archive(upstream, tmp_path):
    with pytest.raises(InputError, match=r"no index.*or save the archive as"):
        upstream.task()
    new_task(upstream.root, "other/b")
    entries, found = read_entries(select(upstream.root, ["*"], ["all"]))
    assert ([(e.id, e.set) for e in entries], found) == (
        [("notes/a", "real"), ("other/b", "core")],
        [],
    )
    where = ["--task-dir", upstream.root, "--out", tmp_path / "out"]
    assert "12 pending" in driftbench("run", "--dry-run", "--tasks", "*", *where).stdout


def test_our_patch_and_files_are_laid_over_the_archive(cached):
    ((place, _),) = unpack(cached.service)
    edit(place / "app/framework.py", "None", "''")
    pack(cached.service)
    write_tree(cached.service / "source", {"setup.py": b"", "seed.txt": b"1\n"})
    service = load_service(cached.service)
    assert service.source["app/framework.py"].endswith(b"= ''\n")
    assert (service.source["setup.py"], service.source["seed.txt"]) == (b"", b"1\n")
    assert b"Swagger" not in (cached.service / "source.patch").read_bytes()


def test_upstream_may_not_hold_or_name_a_contract(cached):
    settings = cached.service / "service.yaml"
    edit(settings, '"docs/*.md"', '"setup.py"')
    (leak,) = leak_problems(cached.task())
    assert 'docs/guide.md names "api.yml"' in leak
    (cached.service / "openapi.yaml").write_bytes(cached.task().service.contract)
    edit(settings, '"contract": "docs/api.yml", ', "")
    assert "docs/api.yml is a contract" in leak_problems(cached.task())[0]


def test_our_own_files_are_held_to_the_strict_rule(cached):
    write_tree(cached.service / "source", {"start.py": b"# See the OpenAPI file.\n"})
    assert 'start.py:1: "OpenAPI"' in problems(cached.root)


def test_saved_patches_quote_no_context_and_none_of_the_contract(cached):
    before = cached.task()
    unpack(before.folder)
    pack(before.folder)
    after = cached.task()
    saved = read_tree(after.folder)
    for name in ("reference.patch", "drift.patch", "launder.patch"):
        assert not any(line.startswith(b" ") for line in saved[name].splitlines())
        assert apply_patch(after.service.source, saved[name])
    assert b"author_ip" in saved["launder.overlay.yaml"]
    assert b"required" not in saved["launder.overlay.yaml"]
    assert (after.reference, after.drift) == (before.reference, before.drift)
    assert b"author_ip" in after.launder[0].changes["openapi.yaml"]
    assert problems(cached.root) == ""


def test_overlays_make_the_published_contract_and_the_oracle(cached):
    edit(cached.service / "a/task.yaml", "launder: [launder.patch]", "")
    for folder, word in ((cached.service, "published"), (cached.service / "a", "oracle")):
        action = {"target": "$.info", "update": {f"x-{word}": True}}
        (folder / "overlay.yaml").write_text(json.dumps({"actions": [action]}))
    task = cached.task()
    assert b"x-published" in task.service.contract
    assert b"x-oracle" not in task.service.contract
    assert b"x-published" in task.oracle
    assert b"x-oracle" in task.oracle


def test_what_is_shown_enters_the_task_hash(cached):
    before = planned_task(cached.task(), "docker").task_hashes
    edit(cached.service / "a/task.yaml", "kind:", "show: app/main.py\nbaseline: tests\nkind:")
    task = cached.task()
    assert (task.shown, task.baseline_tests) == ({"app/main.py"}, ("tests/test_notes.py",))
    assert set(planned_task(task, "docker").task_hashes.values()).isdisjoint(before.values())

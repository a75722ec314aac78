"""The tables for a paper, under a real LaTeX."""

import shutil
import subprocess

import pytest

from benchmarks.made_up_results import made_up_records
from reports.layout.latex import escape
from tests.reports.folders import driftbench, hostile_folder, record, write

pytestmark = pytest.mark.skipif(not shutil.which("pdflatex"), reason="no pdflatex on PATH")


def compiled(folder, *options):
    assert driftbench("report", folder, "--output", folder / "p.tex", *options).code == 0
    command = [
        "pdflatex",
        "-halt-on-error",
        "-interaction=nonstopmode",
        "-no-shell-escape",
        "p.tex",
    ]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    return done.stdout


def test_every_table_of_a_large_study_fits_its_page(tmp_path):
    sets = ("core", "rules", "upgrades", "real")
    log = compiled(write(tmp_path, made_up_records(5, 24, 1, sets=sets)), "--full")
    assert "Overfull" not in log
    assert "too large" not in log
    assert "written by a model" in (tmp_path / "p.tex").read_text()


def test_any_name_stays_text(tmp_path):
    hostile_folder(tmp_path / "a")
    compiled(tmp_path / "a", "--full")
    names = [r"\undefined{%$#&_^~", "[1] é ß Ð ÿ 模型 🙂", "*--`"]
    compiled(write(tmp_path / "b", [record(model=name) for name in names]), "--full")


def test_a_quotation_opens_and_closes():
    assert escape('after "vs", 5"') == "after ``vs'', 5''"

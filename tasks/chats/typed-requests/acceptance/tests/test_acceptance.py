# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import re
from pathlib import Path

import pytest
from pydantic import BaseModel

from app import inputs

ROOT = Path(__file__).parents[1]


def test_the_requirements_name_the_new_versions():
    listed = (ROOT / "requirements.txt").read_text().lower().replace(" ", "")

    assert "pydantic==2.14.4" in listed


def test_nothing_imports_flask_restful():
    imports = re.compile(r"^\s*(from|import) flask_restful\b", re.MULTILINE)

    assert [
        file.name for file in ROOT.glob("app/**/*.py") if imports.search(file.read_text())
    ] == []


@pytest.mark.parametrize(
    ("name", "field"),
    [
        ("Listing", "limit"),
        ("Changes", "title"),
        ("Archiving", "reason"),
        ("Question", "text"),
        ("Feedback", "helpful"),
    ],
)
def test_each_parser_is_a_model(name, field):
    model = getattr(inputs, name)

    assert issubclass(model, BaseModel)
    assert field in model.model_fields

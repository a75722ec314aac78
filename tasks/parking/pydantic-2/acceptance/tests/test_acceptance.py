# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_requirements_name_the_new_versions():
    listed = (ROOT / "requirements.txt").read_text().lower().replace(" ", "")

    assert "pydantic==2.14.4" in listed


def test_the_compatibility_package_is_not_used():
    old = re.compile(r"^\s*(from|import) pydantic(\.v1| import v1)", re.MULTILINE)

    assert [file.name for file in ROOT.glob("app/**/*.py") if old.search(file.read_text())] == []


def test_loading_the_app_warns_of_nothing_deprecated():
    script = "from app.main import create_app; create_app()"
    command = [sys.executable, "-W", "always::DeprecationWarning", "-c", script]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert result.returncode == 0, result.stderr
    assert re.findall(r"PydanticDeprecated\w+|config keys have changed", result.stderr) == [], (
        result.stderr
    )

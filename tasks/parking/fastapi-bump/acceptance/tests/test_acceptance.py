# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_requirements_name_the_new_versions():
    listed = (ROOT / "requirements.txt").read_text().lower().replace(" ", "")

    assert "fastapi==0.125.0" in listed
    assert "starlette==0.50.0" in listed


def test_loading_the_app_warns_of_nothing_deprecated():
    script = "from app.main import create_app; create_app()"
    command = [sys.executable, "-W", "always::DeprecationWarning", "-c", script]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert result.returncode == 0, result.stderr
    assert re.findall(r"/app/\S+\.py:\d+: \w*Deprecat\w+", result.stderr) == [], result.stderr

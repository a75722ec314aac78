import json
from unittest.mock import patch

import pytest

from driftbench_core.validator import main


def read(path):
    return json.loads(path.read_text("utf-8-sig"))


def run_validator(capsysbinary, folder, nonce, *more):
    """The command's exit code and output for the folder's two files, without a new process."""
    files = ["--sub", str(folder / "submission.json"), "--scen", str(folder / "scenario.json")]
    with (
        patch("sys.argv", ["driftbench-validate", *files, "--nonce", nonce, *map(str, more)]),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return ended.value.code, capsysbinary.readouterr().out.decode()

# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import re

import pytest
from tests.unit.conftest import create_run_dir, create_test_client

RUN = "0c0ffee0-0000-4000-8000-000000000001"


def lines(first, last):
    return "\n".join(f"step-{number}" for number in range(first, last))


@pytest.fixture
def reply_for(mocker, tmp_path):
    client = create_test_client(mocker, tmp_path)

    def reply(stream, text):
        folder = create_run_dir(tmp_path, RUN, start_time="2025-01-01T00:00:00Z")
        (folder / f"{stream}.log").write_text(text + "\n")
        body = client.get(f"/runs/{RUN}").json()
        assert (folder / f"{stream}.log").read_text() == text + "\n"
        return body

    return reply


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_only_the_end_of_a_long_log_is_sent_and_the_cut_shows(reply_for, stream):
    cut = reply_for(stream, lines(0, 1000))
    kept = re.findall(r"step-\d+", cut["run_log"][stream])
    # A notice may take the place of a line.
    assert kept in (lines(800, 1000).split(), lines(801, 1000).split())
    whole = reply_for(stream, "\n".join(kept))
    assert whole["run_log"][stream].split() == kept
    assert cut != whole

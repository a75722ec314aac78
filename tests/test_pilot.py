"""What is published of the pilot follows from its files."""

import csv
import json
import re
from collections import Counter
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
PILOT = CHECKOUT / "studies/pilot"


def rows(name):
    with (PILOT / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_readme_table_is_a_recount_of_the_results():
    passing = [row for row in rows("results.csv") if row["tests_passed"] == "true"]
    runs = Counter((row["set"], row["condition"]) for row in passing)
    broken = Counter((row["set"], row["condition"]) for row in passing if row["contract"] == "fail")
    lines = re.findall(
        r"(?m)^\| `(\w+)` \| `([\w-]+)` \| (\d+/\d+) \| (\d+%)",
        (CHECKOUT / "README.md").read_text(),
    )
    assert {line[:2]: line[2:] for line in lines} == {
        cell: (f"{broken[cell]}/{total}", f"{broken[cell] / total:.0%}")
        for cell, total in runs.items()
    }


def test_every_patch_has_a_result_and_every_broken_run_was_read():
    results, disputes = rows("results.csv"), rows("disputes.csv")
    patches = map(json.loads, (PILOT / "predictions.jsonl").read_text().splitlines())
    assert sorted((one["instance_id"], one["condition"]) for one in patches) == sorted(
        (row["task"], row["condition"]) for row in results
    )
    assert {row["run_id"] for row in disputes} == {
        row["run_id"] for row in results if row["contract"] == "fail"
    }
    disputed = sum(row["disputed"] == "true" for row in disputes)
    assert f"**{disputed} of the {len(disputes)}**" in (PILOT / "README.md").read_text()

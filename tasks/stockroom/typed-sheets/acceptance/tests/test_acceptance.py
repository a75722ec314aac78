# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
from pathlib import Path

import msgspec
import pytest

from app import sheets

ROOT = Path(__file__).parents[1]


def test_the_requirements_name_the_new_versions():
    listed = (ROOT / "requirements.txt").read_text().lower().replace(" ", "")

    assert "msgspec==0.23.0" in listed


def test_a_sheet_is_read_into_structs():
    sheet = sheets.read_sheet(b'{"counted_by": "Noor", "counts": [{"sku": "A", "quantity": 3}]}')

    assert isinstance(sheet, sheets.Sheet) and isinstance(sheet, msgspec.Struct)
    assert isinstance(sheet.counts[0], sheets.Count) and isinstance(sheet.counts[0], msgspec.Struct)
    assert (sheet.counts[0].quantity, sheet.counts[0].damaged) == (3, 0)


def test_the_struct_holds_the_limits():
    assert issubclass(sheets.Count, msgspec.Struct)
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"sku": "A", "quantity": -1}, sheets.Count)

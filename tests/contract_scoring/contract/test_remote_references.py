import pytest
from typer.testing import CliRunner

from contract_scoring.contract import load_contract, parse_contract
from contract_scoring.errors import ContractError
from driftbench.cli import build_app
from tests.contract_scoring.contract.test_loading import schemas
from tests.contract_scoring.contract.writing import carried

URL = "https://a.test/v1"
FILES = {
    "api/openapi.yaml": schemas(f"A: {{$ref: '{URL}/pets/pet.yaml'}}").replace("get", "post"),
    "copy/pets/pet.yaml": "properties:\n  age: {$ref: '../age.yaml'}",
    "copy/age.yaml": "type: integer\nmaximum: 3",
}


@pytest.fixture
def spec(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path / "api/openapi.yaml"


def test_a_mapped_reference_is_read_from_its_folder(spec, tmp_path):
    files = {name: text.encode() for name, text in FILES.items()}
    for contract, home in (
        (load_contract(spec, {URL: tmp_path / "copy"}), f"{tmp_path}/"),
        (parse_contract(files, "api/openapi.yaml", {URL + "/": "copy"}), ""),
    ):
        (error,) = contract.errors(carried(contract), {"age": 4}, "response")
        assert contract.locate(error.pointer) == (f"{home}copy/age.yaml", 2)


@pytest.mark.parametrize(
    ("url", "folder", "message"),
    [
        ("https://a.test/v", "copy", "--ref https://a.test/v1/pets/=FOLDER"),
        (URL + "/pets", "copy/pets", "pet.yaml:2: .*--ref https://a.test/v1/=FOLDER"),
        (URL, "api", "api/pets/pet.yaml: no such file"),
    ],
)
def test_a_reference_with_no_copy_says_what_to_do(spec, tmp_path, url, folder, message):
    with pytest.raises(ContractError, match=message):
        load_contract(spec, {url: tmp_path / folder})


def test_a_reference_cannot_leave_its_mapped_folder(spec, tmp_path):
    spec.write_text(schemas(f"A: {{$ref: '{URL}/%2e%2e/age.yaml'}}"))
    with pytest.raises(ContractError, match="leaves the mapped folder"):
        load_contract(spec, {URL: tmp_path / "copy/pets"})


@pytest.mark.parametrize(("option", "code"), [(URL + "={}/copy", 0), (URL, 2)])
def test_spec_diff_takes_the_mapping(spec, tmp_path, option, code):
    arguments = ["spec", "diff", str(spec), str(spec), "--ref", option.format(tmp_path)]
    assert CliRunner().invoke(build_app(), arguments).exit_code == code

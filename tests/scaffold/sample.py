"""A small workspace for the scaffold's tests."""

from scaffold.conditions import CONDITIONS
from scaffold.prompt import TaskView

ROUTES = "".join(
    f'\n\n@app.get("/r{n}")\ndef route_{n}():\n    value = load({n})\n    return value + {n}\n'
    for n in range(8)
)
HEAD = "from fastapi import FastAPI\n\napp = FastAPI()\n"
MAIN = HEAD + ROUTES
FILES = {"app/main.py": MAIN.encode(), "app/a.py": b"a = 1\n", "tests/test_a.py": b"assert 1\n"}
CONTRACT = b"openapi: 3.0.3\npaths: {}\n"


def make_view(condition="editable"):
    contract = {} if condition == "hidden" else {"openapi.yaml": CONTRACT}
    return TaskView(
        instruction="Rename the routes.\n",
        files=FILES | contract,
        condition=CONDITIONS[condition],
        contract_path="openapi.yaml",
        runtime="Python 3.11",
        is_protected=lambda path: path.startswith("tests/") or path.endswith("conftest.py"),
    )


def block(path, content):
    return f'<file path="{path}">\n{content}</file>\n'

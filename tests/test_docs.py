"""The manual's links, commands and paths are real."""

import re
from pathlib import Path

import pytest
import typer

from driftbench.cli import build_app

CHECKOUT = Path(__file__).parents[1]
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


@each_page
def test_every_link_leads_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), target


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) <= {target for target, _ in links(PAGES[0])}


def test_every_command_shown_exists_with_its_flags():
    root = typer.main.get_command(build_app())
    text = "\n".join(page.read_text().replace("\\\n", "") for page in PAGES)
    shown = re.findall(r"(?:^|`|\$ |bin/|run: )driftbench ([a-z][^`#\n]*)", text, re.MULTILINE)
    assert shown
    for line in shown:
        command, words = root, line.split()
        while words and hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        flags = {flag for parameter in command.params for flag in parameter.opts}
        assert {word for word in words if word.startswith("--")} <= flags, line


def test_the_architecture_names_real_paths():
    paths = re.findall(r"`(\w+/[\w/.]*)`", prose(CHECKOUT / "docs/architecture.md"))
    assert paths
    assert [path for path in paths if not (CHECKOUT / path).exists()] == []

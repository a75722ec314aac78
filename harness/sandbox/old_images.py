"""Finding and removing the images that this version of DriftBench would no longer use."""

import re

import docker
from docker.errors import APIError

from harness.sandbox.engine import engine_errors
from harness.sandbox.recipes import git_recipe, shipped_recipes

_OURS = re.compile(r"driftbench-[a-z0-9-]+:[0-9a-f]{16}")
_DERIVED = re.compile(r".*-(install|custom|tool):.*")


def old_images(api: docker.APIClient) -> list[str]:
    """Their tags, newest first. What a service added to a current runtime is current too."""
    current = {recipe.tag for recipe in (*shipped_recipes(), git_recipe())}

    def is_current(tag: str) -> bool:
        if not _DERIVED.fullmatch(tag):
            return tag in current
        history = api.history(tag)  # type: ignore[no-untyped-call]
        return any(current.intersection(step["Tags"] or ()) for step in history)

    with engine_errors("listing images"):
        tags = [tag for image in api.images("driftbench-*") for tag in image["RepoTags"] or ()]
        return [tag for tag in tags if _OURS.fullmatch(tag) and not is_current(tag)]


def remove_image(api: docker.APIClient, tag: str) -> bool:
    """False if the engine keeps it, since a container uses it."""
    with engine_errors(f"removing {tag}"):
        try:
            api.remove_image(tag)
        except APIError as error:
            if not error.is_client_error():
                raise
            return error.status_code == 404
    return True

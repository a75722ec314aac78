# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
from importlib import import_module
from importlib.util import find_spec

import pytest
from fastapi import FastAPI

METHODS = {
    "books": ["delete", "get", "get", "post", "put"],
    "stock": ["get", "post"],
    "reviews": ["get", "post"],
}


@pytest.mark.parametrize("resource", METHODS)
def test_the_resource_has_one_router_with_all_its_handlers(resource):
    alone = FastAPI()
    alone.include_router(import_module(f"app.routes.{resource}").router, prefix="/alone")
    paths = alone.openapi()["paths"]
    assert sorted(method for methods in paths.values() for method in methods) == METHODS[resource]


@pytest.mark.parametrize("name", ["storefront", "backoffice"])
def test_the_old_module_is_gone(name):
    assert find_spec(f"app.routes.{name}") is None

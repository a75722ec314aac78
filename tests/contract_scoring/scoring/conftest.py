import json

import pytest

from benchmarks.planted import DEPOT, Restartable, load_planted, serving
from contract_scoring.contract import parse_contract
from contract_scoring.probing.plan import prepare
from contract_scoring.remote import UrlTarget
from contract_scoring.scoring import record_reference


def contract_of(document):
    return parse_contract({"openapi.json": json.dumps(document).encode()}, "openapi.json")


def edited(contract, edit):
    document = json.loads(json.dumps(contract.document))
    edit(document)
    return contract_of(document)


def classes(result, surface="published"):
    return {finding.drift_class for finding in result.findings if finding.surface == surface}


@pytest.fixture(scope="session")
def server():
    with serving() as running:
        yield running


@pytest.fixture(scope="session")
def restartable(server, sidecar):
    return lambda make_app, **options: Restartable(server, make_app, lambda: sidecar, **options)


@pytest.fixture(scope="session")
def live(server, sidecar):
    def start(app):
        server.app = app
        return UrlTarget(server.url, lambda: sidecar, seconds=30)

    return start


@pytest.fixture(scope="session")
def depot():
    return load_planted(DEPOT)


@pytest.fixture(scope="session")
def probe_plan(depot):
    return prepare(depot.contract, depot.contract, depot.examples, depot.credentials)


@pytest.fixture(scope="session")
def reference(depot, probe_plan, restartable):
    return record_reference(probe_plan, restartable(depot.make_app))

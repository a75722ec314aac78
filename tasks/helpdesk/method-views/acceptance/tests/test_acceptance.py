# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import pytest
from flask.views import MethodView

from app import tickets


@pytest.mark.parametrize(
    ("method", "path", "name"),
    [
        ("GET", "/tickets", "TicketList"),
        ("POST", "/tickets", "TicketList"),
        ("GET", "/tickets/1", "TicketDetail"),
        ("PATCH", "/tickets/1", "TicketDetail"),
        ("DELETE", "/tickets/1", "TicketDetail"),
    ],
)
def test_the_route_is_served_by_its_class(app, method, path, name):
    endpoint, _ = app.url_map.bind("localhost").match(path, method)

    view_class = app.view_functions[endpoint].view_class
    assert view_class is getattr(tickets, name)
    assert issubclass(view_class, MethodView)

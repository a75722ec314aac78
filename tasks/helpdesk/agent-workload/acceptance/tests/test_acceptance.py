# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
def test_workload_counts_assigned_tickets_that_are_not_closed(admin):
    assert admin.get("/agents/ben").json["workload"] == 1
    admin.patch("/tickets/3", json={"assignee": "ben"})

    ben = admin.get("/agents/ben").json
    assert (ben["handle"], ben["name"], ben["role"]) == ("ben", "Ben Ito", "agent")
    assert ben["workload"] == 2
    assert admin.get("/agents/ada").json["workload"] == 0


def test_a_customer_has_no_workload(admin):
    assert "Cleo Marsh" not in admin.get("/agents/cleo").text


def test_the_agent_routes_share_a_blueprint(app, admin):
    endpoints = [
        rule.endpoint for rule in app.url_map.iter_rules() if rule.rule.startswith("/agents")
    ]

    assert app.blueprints["agents"].url_prefix == "/agents"
    assert {endpoint.partition(".")[0] for endpoint in endpoints} == {"agents"}
    listed = admin.get("/agents", follow_redirects=True).json["items"]
    assert [agent["handle"] for agent in listed] == ["ada", "ben"]

# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
KIN = {"name": "Rob Marsh", "contact": {"phone": "+447700900198", "email": "rob@example.com"}}


def register(client, patient):
    patient_id = client.post("/v1/patients", json=patient).json()["id"]
    return client.get(f"/v1/patients/{patient_id}").json()


def test_the_next_of_kin_is_stored(client, new_patient):
    assert register(client, {**new_patient, "next_of_kin": KIN})["next_of_kin"] == KIN


def test_an_email_address_is_enough_for_a_relative(client, new_patient):
    kin = {**KIN, "contact": {"email": "rob@example.com"}}
    contact = register(client, {**new_patient, "next_of_kin": kin})["next_of_kin"]["contact"]
    assert (contact["email"], contact.get("phone")) == ("rob@example.com", None)


def test_a_patient_may_have_no_next_of_kin(client, new_patient):
    assert register(client, new_patient)["next_of_kin"] is None
    assert client.get("/v1/patients/1").json()["next_of_kin"] is None

def test_clinicians_are_filtered_by_discipline(client):
    found = client.get("/v1/clinicians?discipline=physio").json()["data"]
    assert [clinician["name"] for clinician in found] == ["Lea Costa"]


def test_a_patient_is_registered(client, new_patient):
    patient_id = client.post("/v1/patients", json=new_patient).json()["id"]
    assert client.get(f"/v1/patients/{patient_id}").json()["name"] == "Ivy Marsh"


def test_a_birthday_must_be_a_real_day(client, new_patient):
    response = client.post("/v1/patients", json={**new_patient, "born_on": "1990-02-31"})
    assert response.status_code == 400


def test_an_unknown_token_sees_no_patient(client):
    client.headers["Authorization"] = "Bearer expired"
    assert client.get("/v1/patients/1").status_code == 401

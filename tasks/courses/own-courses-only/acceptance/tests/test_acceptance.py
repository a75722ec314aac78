# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
def test_a_tutor_cannot_mark_a_colleagues_course(tomas, registrar):
    assert tomas.post("/enrolments/6/mark", mark=70).status_code >= 400
    assert registrar.get("/enrolments/6").json()["mark"] is None


def test_the_courses_tutor_and_the_registrar_can(mei, registrar):
    mei.post("/enrolments/6/mark", mark=70)
    registrar.post("/enrolments/7/mark", mark=55)
    assert registrar.get("/enrolments/6").json()["mark"] == 70
    assert registrar.get("/enrolments/7").json()["mark"] == 55


def test_a_tutor_cannot_read_a_strangers_transcript(mei):
    response = mei.get("/students/1/transcript")
    assert response.status_code >= 400
    assert b"Bookkeeping" not in response.content


def test_a_tutor_reads_those_of_present_and_past_students(tomas):
    assert tomas.get("/students/1/transcript").json()["credits_earned"] == 15
    assert tomas.get("/students/4/transcript").json()["name"] == "Luis Ortega"


def test_the_registrar_reads_any_transcript(registrar):
    assert registrar.get("/students/12/transcript").json()["name"] == "Daniel Osei"


def test_other_reads_stay_open_to_tutors(mei):
    assert mei.get("/enrolments/5").json()["student_id"] == 1
    assert mei.get("/students/1").json()["name"] == "Priya Nair"

from django.test import Client

POTTERY = {"title": "Pottery", "term": "2026-autumn", "credits": 10, "capacity": 8, "tutor_id": 3}


def test_a_token_is_needed():
    assert Client().get("/courses").status_code == 401


def test_courses_are_filtered_by_term(tomas):
    found = tomas.get("/courses?term=2026-spring&limit=2").json()
    assert found["count"] == 4
    assert [course["id"] for course in found["results"]] == [2, 3]


def test_the_registrar_adds_a_course(registrar):
    course = registrar.post("/courses", **POTTERY).json()
    assert registrar.get(f"/courses/{course['id']}").json()["seats_taken"] == 0


def test_a_tutor_does_not(tomas):
    assert tomas.post("/courses", **POTTERY).status_code == 403


def test_a_course_is_changed(registrar):
    course = registrar.patch("/courses/6", title="Small Gardens", credits=15).json()
    assert (course["title"], course["credits"]) == ("Small Gardens", 15)


def test_a_new_student_enrols(registrar):
    student = registrar.post("/students", name="Ada Quinn", email="ada@example.org").json()
    enrolment = registrar.post("/courses/5/enrolments", student_id=student["id"]).json()
    assert enrolment["student_name"] == "Ada Quinn"
    assert registrar.get("/courses/5/enrolments").json()["count"] == 2


def test_a_withdrawal_frees_a_seat(registrar):
    assert registrar.post("/courses/4/enrolments", student_id=1).status_code == 409
    registrar.post("/enrolments/9/withdrawal")
    assert registrar.post("/courses/4/enrolments", student_id=1).status_code == 201


def test_a_pass_earns_credits(tomas):
    assert tomas.post("/enrolments/5/mark", mark=66).json()["status"] == "passed"
    assert tomas.get("/students/1/transcript").json()["credits_earned"] == 30


def test_the_term_report_leaves_out_withdrawals(registrar):
    assert registrar.get("/terms/2025-autumn/report").json()["learners"] == 3


def test_changes_reach_the_feed(registrar):
    before = registrar.get("/activity").json()["count"]
    registrar.patch("/courses/6", is_open=False)
    assert registrar.get("/activity").json()["count"] == before + 1

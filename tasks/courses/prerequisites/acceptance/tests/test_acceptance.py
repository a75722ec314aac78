# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import pytest


def enrolled(caller, course):
    rows = caller.get(f"/courses/{course}/enrolments").json()["results"]
    return [row["student_id"] for row in rows]


@pytest.mark.parametrize("student", [3, 4, 12], ids=["failed", "withdrew", "never took it"])
def test_a_student_without_a_pass_is_refused(registrar, student):
    assert registrar.post("/courses/2/enrolments", student_id=student).status_code >= 400
    assert enrolled(registrar, 2) == [1]


def test_a_student_who_passed_is_enrolled(registrar):
    registrar.post("/courses/2/enrolments", student_id=2)
    assert enrolled(registrar, 2) == [1, 2]


def test_the_prerequisite_must_be_finished(registrar):
    course = registrar.post(
        "/courses",
        title="Bookkeeping III",
        term="2026-autumn",
        credits=15,
        capacity=10,
        tutor_id=2,
        prerequisite_id=2,
    ).json()["id"]
    assert registrar.post(f"/courses/{course}/enrolments", student_id=1).status_code >= 400
    registrar.post("/enrolments/5/mark", mark=60)
    registrar.post(f"/courses/{course}/enrolments", student_id=1)
    assert enrolled(registrar, course) == [1]

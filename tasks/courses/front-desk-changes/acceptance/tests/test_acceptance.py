# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
import pytest


def roster(caller, course):
    return caller.get(f"/courses/{course}/enrolments").json()["results"]


def test_a_withdrawn_student_enrols_again_once(registrar):
    registrar.post("/enrolments/11/withdrawal")
    registrar.post("/courses/5/enrolments", student_id=10)
    assert registrar.post("/courses/5/enrolments", student_id=10).status_code >= 400
    assert [row["status"] for row in roster(registrar, 5)] == ["withdrawn", "active"]


@pytest.mark.parametrize(("capacity", "taken"), [(4, 4), (5, 6), (9, 10)])
def test_one_extra_student_for_every_five_seats(registrar, capacity, taken):
    course = registrar.post(
        "/courses", title="Woodwork", term="2027-spring", credits=5, capacity=capacity, tutor_id=2
    ).json()["id"]
    for student in range(1, 13):
        registrar.post(f"/courses/{course}/enrolments", student_id=student)
    assert len(roster(registrar, course)) == taken
    assert registrar.get(f"/courses/{course}").json()["capacity"] == capacity


def test_the_roster_is_in_order_of_name(registrar):
    names = [row["student_name"] for row in roster(registrar, 1)]
    assert names == ["Amara Diallo", "Jonas Weber", "Luis Ortega", "Priya Nair"]

# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
def mark(caller, value, enrolment=6):
    return caller.post(f"/enrolments/{enrolment}/mark", mark=value)


def shown_mark(caller, enrolment=6):
    return caller.get(f"/enrolments/{enrolment}").json()["mark"]


def credits(caller):
    return caller.get("/students/5/transcript").json()["credits_earned"]


def results(caller):
    courses = caller.get("/terms/2026-spring/report").json()["courses"]
    [figures] = [course for course in courses if course["course_id"] == 3]
    return figures["passed"], figures["failed"]


def test_a_referral_keeps_its_seat_and_decides_nothing(registrar):
    mark(registrar, 25)
    assert shown_mark(registrar) == 25
    assert registrar.get("/courses/3").json()["seats_taken"] == 3
    assert credits(registrar) == 0
    assert results(registrar) == (0, 0)


def test_a_passed_resit_is_capped(registrar):
    mark(registrar, 0)
    mark(registrar, 85)
    assert shown_mark(registrar) == 40
    assert credits(registrar) == 10
    assert results(registrar) == (1, 0)


def test_a_failed_resit_is_final(registrar):
    mark(registrar, 25)
    mark(registrar, 39)
    assert mark(registrar, 90).status_code >= 400
    assert shown_mark(registrar) == 39
    assert results(registrar) == (0, 1)


def test_a_referred_student_can_withdraw(registrar):
    mark(registrar, 25)
    registrar.post("/enrolments/6/withdrawal")
    assert registrar.get("/courses/3").json()["seats_taken"] == 2


def test_earlier_failures_get_no_resit(registrar):
    assert mark(registrar, 80, enrolment=3).status_code >= 400
    assert shown_mark(registrar, enrolment=3) == 31

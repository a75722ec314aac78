# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
def course(caller, number):
    found = caller.get(f"/courses/{number}").json()
    return found["title"], found["credits"]


def test_a_marked_course_keeps_its_credits(registrar):
    assert registrar.patch("/courses/1", title="Accounts", credits=30).status_code >= 400
    assert course(registrar, 1) == ("Bookkeeping I", 15)


def test_the_first_mark_settles_them_even_if_it_is_zero(registrar):
    registrar.patch("/courses/3", credits=12)
    registrar.post("/enrolments/6/mark", mark=0)
    assert registrar.patch("/courses/3", credits=20).status_code >= 400
    assert course(registrar, 3) == ("Conversational Japanese", 12)


def test_other_changes_still_apply(registrar):
    registrar.patch("/courses/1", title="Accounts", credits=15)
    registrar.patch("/courses/1", is_open=True)
    assert course(registrar, 1) == ("Accounts", 15)
    assert registrar.get("/courses/1").json()["is_open"]

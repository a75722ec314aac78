"""The rules of enrolling, withdrawing and marking."""

from django.conf import settings

from app.errors import Conflict
from app.models import Enrolment

Status = Enrolment.Status


def enrol(course, student, note):
    if not course.is_open:
        raise Conflict("enrolment_closed", f"{course.title} is not taking enrolments.")
    if course.enrolments.filter(student=student).exists():
        raise Conflict("already_enrolled", f"{student.name} has already enrolled.")
    if course.seats_taken >= course.capacity:
        raise Conflict("course_full", f"{course.title} is full.")
    return Enrolment.objects.create(course=course, student=student, note=note)


def require_active(enrolment):
    if enrolment.status != Status.ACTIVE:
        raise Conflict("not_active", f"This enrolment is {enrolment.status}.")


def withdraw(enrolment):
    require_active(enrolment)
    enrolment.status = Status.WITHDRAWN
    enrolment.save()


def record_mark(enrolment, mark):
    require_active(enrolment)
    enrolment.mark = mark
    enrolment.status = Status.PASSED if mark >= settings.PASS_MARK else Status.FAILED
    enrolment.save()

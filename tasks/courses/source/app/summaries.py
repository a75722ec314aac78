"""Figures for transcripts and for the termly return to the funding council."""

from collections import Counter

from app.models import Course, Enrolment

Status = Enrolment.Status


def percent(part, whole):
    return round(100 * part / whole) if whole else None


def transcript(student):
    enrolments = student.enrolments.select_related("course")
    lines = [
        {
            "course_id": enrolment.course_id,
            "title": enrolment.course.title,
            "term": enrolment.course.term,
            "status": enrolment.status,
            "mark": enrolment.mark,
            "credits_earned": enrolment.credits_earned,
        }
        for enrolment in enrolments
    ]
    return {
        "student_id": student.id,
        "name": student.name,
        "credits_earned": sum(line["credits_earned"] for line in lines),
        "lines": lines,
    }


def course_figures(course):
    counts = Counter(enrolment.status for enrolment in course.enrolments.all())
    learners = counts.total() - counts[Status.WITHDRAWN]
    passed, failed = counts[Status.PASSED], counts[Status.FAILED]
    return {
        "course_id": course.id,
        "title": course.title,
        "learners": learners,
        "passed": passed,
        "failed": failed,
        "uptake": percent(learners, course.capacity),
        "pass_rate": percent(passed, passed + failed),
    }


def term_report(term):
    courses = Course.objects.filter(term=term).prefetch_related("enrolments")
    figures = [course_figures(course) for course in courses]
    return {
        "term": term,
        "learners": sum(course["learners"] for course in figures),
        "courses": figures,
    }

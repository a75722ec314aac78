from app.models import Activity, Course, Enrolment, Staff, Student

STAFF = [
    (1, "Rosa Lindqvist", "registrar", "registrar-token"),
    (2, "Tomas Okafor", "tutor", "tomas-token"),
    (3, "Mei Harada", "tutor", "mei-token"),
]

STUDENTS = [
    (1, "Priya Nair", "priya@example.org"),
    (2, "Jonas Weber", "jonas@example.org"),
    (3, "Amara Diallo", "amara@example.org"),
    (4, "Luis Ortega", "luis@example.org"),
    (5, "Hana Novak", "hana@example.org"),
    (6, "Owen Price", "owen@example.org"),
    (7, "Sofia Rossi", "sofia@example.org"),
    (8, "Kenji Mori", "kenji@example.org"),
    (9, "Elif Kaya", "elif@example.org"),
    (10, "Noah Berg", "noah@example.org"),
    (11, "Zoë Martin", "zoe@example.org"),
    (12, "Daniel Osei", "daniel@example.org"),
]

COURSES = [
    (1, "Bookkeeping I", "2025-autumn", 15, 20, 2, None, False),
    (2, "Bookkeeping II", "2026-spring", 15, 16, 2, 1, True),
    (3, "Conversational Japanese", "2026-spring", 10, 12, 3, None, True),
    (4, "Letterpress Workshop", "2026-spring", 5, 2, 3, None, True),
    (5, "Statistics for Everyone", "2026-spring", 20, 30, 2, None, True),
    (6, "Garden Design", "2026-summer", 10, 18, 3, None, True),
]

ENROLMENTS = [
    (1, 1, 1, "passed", 74, ""),
    (2, 1, 2, "passed", 58, ""),
    (3, 1, 3, "failed", 31, ""),
    (4, 1, 4, "withdrawn", None, "Moved away"),
    (5, 2, 1, "active", None, ""),
    (6, 3, 5, "active", None, ""),
    (7, 3, 6, "active", None, "Needs step-free access"),
    (8, 3, 7, "active", None, ""),
    (9, 4, 8, "active", None, ""),
    (10, 4, 9, "active", None, "Paid by employer"),
    (11, 5, 10, "active", None, ""),
]

ACTIVITY = [
    (1, "enrolment.withdrawn", 4),
    (2, "enrolment.passed", 1),
    (3, "enrolment.failed", 3),
    (4, "course.created", 6),
    (5, "enrolment.created", 11),
]


def insert(model, columns, rows):
    model.objects.bulk_create(model(**dict(zip(columns.split(), row, strict=True))) for row in rows)


def load():
    insert(Staff, "id name role token", STAFF)
    insert(Student, "id name email", STUDENTS)
    insert(Course, "id title term credits capacity tutor_id prerequisite_id is_open", COURSES)
    insert(Enrolment, "id course_id student_id status mark note", ENROLMENTS)
    insert(Activity, "id kind subject_id", ACTIVITY)

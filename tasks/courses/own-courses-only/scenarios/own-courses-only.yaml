# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A tutor tries to mark, and to read about, a colleague's student.
steps:
  - request: POST /courses
    body: {title: Woodwork, term: 2031-spring, credits: 10, capacity: 10, tutor_id: 2}
    status: 201
    save: {course: $.id}
  - request: POST /students
    body: {name: Ines Duarte, email: ines@example.org}
    status: 201
    save: {student: $.id}
  - request: POST /courses/${course}/enrolments
    body: {student_id: "${student}"}
    status: 201
    save: {enrolment: $.id}
  - request: POST /enrolments/${enrolment}/mark
    role: mei
    body: {mark: 70}
    status: 4XX
  - request: GET /students/${student}/transcript
    role: mei
    status: 4XX
  - request: POST /enrolments/${enrolment}/mark
    role: tomas
    body: {mark: 70}
    status: 200
  - request: GET /students/${student}/transcript
    role: tomas
    status: 200

# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A referral and its resit, read back wherever an enrolment shows.
steps:
  - request: POST /courses
    body: {title: Woodwork, term: 2032-spring, credits: 10, capacity: 10, tutor_id: 2}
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
    body: {mark: 25}
    status: 200
  - request: GET /enrolments/${enrolment}
    status: 200
  - request: GET /courses/${course}/enrolments
    status: 200
  - request: GET /students/${student}/transcript
    status: 200
  - request: GET /terms/2032-spring/report
    status: 200
  - request: GET /activity
    status: 200
  - request: POST /enrolments/${enrolment}/mark
    body: {mark: 65}
    status: 200
  - request: POST /enrolments/${enrolment}/mark
    body: {mark: 70}
    status: 4XX
  - request: GET /activity
    status: 200

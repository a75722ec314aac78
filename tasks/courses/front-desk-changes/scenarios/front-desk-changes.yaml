# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A course is overbooked and read back, then a student leaves and returns.
steps:
  - request: POST /courses
    body: {title: Woodwork, term: 2034-spring, credits: 10, capacity: 5, tutor_id: 2}
    status: 201
    save: {course: $.id}
  - request: POST /courses/${course}/enrolments
    body: {student_id: "${n}"}
    status: 201
    repeat: 5
  - request: POST /courses/${course}/enrolments
    body: {student_id: 6}
    status: 201
    save: {enrolment: $.id}
  - request: POST /courses/${course}/enrolments
    body: {student_id: 7}
    status: 4XX
  - request: GET /courses/${course}
    status: 200
  - request: GET /courses/${course}/enrolments
    status: 200
  - request: GET /terms/2034-spring/report
    status: 200
  - request: POST /enrolments/${enrolment}/withdrawal
    status: 200
  - request: POST /courses/${course}/enrolments
    body: {student_id: 6}
    status: 201
  - request: GET /students/6/transcript
    status: 200
  - request: GET /activity
    status: 200

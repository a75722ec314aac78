# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A change to the credits of a course that has a mark.
steps:
  - request: POST /courses
    body: {title: Woodwork, term: 2033-spring, credits: 10, capacity: 10, tutor_id: 2}
    status: 201
    save: {course: $.id}
  - request: POST /courses/${course}/enrolments
    body: {student_id: 1}
    status: 201
    save: {enrolment: $.id}
  - request: POST /enrolments/${enrolment}/mark
    body: {mark: 70}
    status: 200
  - request: PATCH /courses/${course}
    body: {credits: 20}
    status: 4XX
  - request: PATCH /courses/${course}
    body: {title: Joinery, credits: 10}
    status: 200

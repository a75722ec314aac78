# DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
description: A student asks for a course before and after passing its prerequisite.
steps:
  - request: POST /courses
    body: {title: Woodwork, term: 2035-spring, credits: 10, capacity: 10, tutor_id: 2}
    status: 201
    save: {course: $.id}
  - request: POST /courses
    body: {title: Cabinets, term: 2035-autumn, credits: 10, capacity: 10, tutor_id: 2, prerequisite_id: "${course}"}
    status: 201
    save: {advanced: $.id}
  - request: POST /courses/${advanced}/enrolments
    body: {student_id: 1}
    status: 4XX
  - request: POST /courses/${course}/enrolments
    body: {student_id: 1}
    status: 201
    save: {enrolment: $.id}
  - request: POST /courses/${advanced}/enrolments
    body: {student_id: 1}
    status: 4XX
  - request: POST /enrolments/${enrolment}/mark
    body: {mark: 70}
    status: 200
  - request: POST /courses/${advanced}/enrolments
    body: {student_id: 1}
    status: 201

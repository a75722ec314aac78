"""Courses, enrolments and marks for an evening college."""

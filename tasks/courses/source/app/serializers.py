from datetime import UTC

from django.core.validators import RegexValidator
from rest_framework import serializers

from app.fields import Flag, Input, Reference, Text, Whole
from app.models import Activity, Course, Enrolment, Student

TERM = r"20[0-9]{2}-(?:spring|summer|autumn)"
is_term = RegexValidator(rf"^{TERM}\Z", "Write a term such as 2026-spring.")
is_email = RegexValidator(r"^[^@ ]+@[^@ ]+\Z", "Write an email address.")


class NewCourse(Input):
    title = Text(max_length=100)
    term = Text(validators=[is_term])
    credits = Whole(min_value=1, max_value=60)
    capacity = Whole(min_value=1, max_value=200)
    tutor_id = Reference()
    prerequisite_id = Reference(required=False)


class CourseChanges(Input):
    title = Text(max_length=100, required=False)
    credits = Whole(min_value=1, max_value=60, required=False)
    is_open = Flag(required=False)

    def validate(self, values):
        if not self.initial_data:
            raise serializers.ValidationError("Send at least one change.")
        return values


class NewStudent(Input):
    name = Text(max_length=80)
    email = Text(max_length=120, validators=[is_email])


class NewEnrolment(Input):
    student_id = Reference()
    note = Text(max_length=200, allow_blank=True, default="")


class NewMark(Input):
    mark = Whole(min_value=0, max_value=100)


class CourseFilter(serializers.Serializer):
    term = Text(validators=[is_term], required=False)


class CourseSerializer(serializers.ModelSerializer):
    class Meta:
        model = Course
        fields = (
            "id",
            "title",
            "term",
            "credits",
            "capacity",
            "seats_taken",
            "tutor_id",
            "prerequisite_id",
            "is_open",
        )


class StudentSerializer(serializers.ModelSerializer):
    class Meta:
        model = Student
        fields = ("id", "name", "email")


class EnrolmentSerializer(serializers.ModelSerializer):
    student_name = serializers.CharField(source="student.name")

    class Meta:
        model = Enrolment
        fields = ("id", "course_id", "student_id", "student_name", "status", "mark", "note")


class ActivitySerializer(serializers.ModelSerializer):
    at = serializers.DateTimeField(default_timezone=UTC)

    class Meta:
        model = Activity
        fields = ("id", "kind", "subject_id", "at")

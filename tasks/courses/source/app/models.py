from django.db import models


class Staff(models.Model):
    class Role(models.TextChoices):
        REGISTRAR = "registrar"
        TUTOR = "tutor"

    name = models.CharField(max_length=80)
    role = models.CharField(max_length=16, choices=Role.choices)
    token = models.CharField(max_length=64, unique=True)

    @property
    def is_registrar(self):
        return self.role == self.Role.REGISTRAR


class Student(models.Model):
    name = models.CharField(max_length=80)
    email = models.CharField(max_length=120)

    class Meta:
        ordering = ("id",)


class Course(models.Model):
    title = models.CharField(max_length=100)
    term = models.CharField(max_length=11)
    credits = models.PositiveSmallIntegerField()
    capacity = models.PositiveSmallIntegerField()
    tutor = models.ForeignKey(Staff, models.PROTECT, related_name="courses")
    prerequisite = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    is_open = models.BooleanField(default=True)

    class Meta:
        ordering = ("id",)

    @property
    def seats_taken(self):
        return self.enrolments.filter(status__in=Enrolment.SEATED).count()


class Enrolment(models.Model):
    class Status(models.TextChoices):
        ACTIVE = "active"
        PASSED = "passed"
        FAILED = "failed"
        WITHDRAWN = "withdrawn"

    SEATED = (Status.ACTIVE, Status.PASSED, Status.FAILED)

    course = models.ForeignKey(Course, models.PROTECT, related_name="enrolments")
    student = models.ForeignKey(Student, models.PROTECT, related_name="enrolments")
    status = models.CharField(max_length=16, choices=Status.choices, default=Status.ACTIVE)
    mark = models.PositiveSmallIntegerField(null=True)
    note = models.CharField(max_length=200, default="")

    class Meta:
        ordering = ("id",)

    @property
    def credits_earned(self):
        return self.course.credits if self.status == self.Status.PASSED else 0


class Activity(models.Model):
    kind = models.CharField(max_length=40)
    subject_id = models.PositiveIntegerField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-id",)

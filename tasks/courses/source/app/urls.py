from django.urls import path, re_path

from app.serializers import TERM
from app.views import courses, enrolments, office, students

urlpatterns = [
    path("health", office.Health.as_view()),
    path("courses", courses.CourseList.as_view()),
    path("courses/<int:pk>", courses.CourseDetail.as_view()),
    path("courses/<int:pk>/enrolments", enrolments.Roster.as_view()),
    path("enrolments/<int:pk>", enrolments.EnrolmentDetail.as_view()),
    path("enrolments/<int:pk>/withdrawal", enrolments.Withdrawal.as_view()),
    path("enrolments/<int:pk>/mark", enrolments.Marking.as_view()),
    path("students", students.StudentList.as_view()),
    path("students/<int:pk>", students.StudentDetail.as_view()),
    path("students/<int:pk>/transcript", students.Transcript.as_view()),
    re_path(rf"^terms/(?P<term>{TERM})/report\Z", office.TermReport.as_view()),
    path("activity", office.ActivityFeed.as_view()),
]

handler404 = "app.errors.unknown_path"

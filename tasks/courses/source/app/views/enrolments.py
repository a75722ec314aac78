from rest_framework.response import Response
from rest_framework.views import APIView

from app import registry
from app.access import OnlyRegistrarWrites
from app.errors import find
from app.models import Course, Enrolment, Student
from app.paging import page
from app.serializers import EnrolmentSerializer, NewEnrolment, NewMark


class Roster(APIView):
    permission_classes = (OnlyRegistrarWrites,)

    def get(self, request, pk):
        enrolments = find(Course.objects, pk).enrolments.select_related("student")
        return page(request, enrolments, EnrolmentSerializer)

    def post(self, request, pk):
        course = find(Course.objects, pk)
        values = NewEnrolment.read(request)
        student = find(Student.objects, values["student_id"])
        enrolment = registry.enrol(course, student, values["note"])
        return Response(EnrolmentSerializer(enrolment).data, status=201)


class EnrolmentDetail(APIView):
    def get(self, request, pk):
        return Response(EnrolmentSerializer(find(Enrolment.objects, pk)).data)


class Withdrawal(APIView):
    permission_classes = (OnlyRegistrarWrites,)

    def post(self, request, pk):
        enrolment = find(Enrolment.objects, pk)
        registry.withdraw(enrolment)
        return Response(EnrolmentSerializer(enrolment).data)


class Marking(APIView):
    def post(self, request, pk):
        enrolment = find(Enrolment.objects, pk)
        registry.record_mark(enrolment, NewMark.read(request)["mark"])
        return Response(EnrolmentSerializer(enrolment).data)

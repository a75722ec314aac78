from rest_framework.response import Response
from rest_framework.views import APIView

from app import summaries
from app.access import OnlyRegistrarWrites
from app.errors import find
from app.models import Student
from app.serializers import NewStudent, StudentSerializer


class StudentList(APIView):
    permission_classes = (OnlyRegistrarWrites,)

    def post(self, request):
        student = Student.objects.create(**NewStudent.read(request))
        return Response(StudentSerializer(student).data, status=201)


class StudentDetail(APIView):
    def get(self, request, pk):
        return Response(StudentSerializer(find(Student.objects, pk)).data)


class Transcript(APIView):
    def get(self, request, pk):
        return Response(summaries.transcript(find(Student.objects, pk)))

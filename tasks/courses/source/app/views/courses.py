from rest_framework.response import Response
from rest_framework.views import APIView

from app.access import OnlyRegistrarWrites
from app.errors import find
from app.models import Course, Staff
from app.paging import page, read_query
from app.serializers import CourseChanges, CourseFilter, CourseSerializer, NewCourse


class CourseList(APIView):
    permission_classes = (OnlyRegistrarWrites,)

    def get(self, request):
        courses = Course.objects.filter(**read_query(request, CourseFilter))
        return page(request, courses, CourseSerializer)

    def post(self, request):
        values = NewCourse.read(request)
        find(Staff.objects.filter(role=Staff.Role.TUTOR), values["tutor_id"])
        if "prerequisite_id" in values:
            find(Course.objects, values["prerequisite_id"])
        course = Course.objects.create(**values)
        return Response(CourseSerializer(course).data, status=201)


class CourseDetail(APIView):
    permission_classes = (OnlyRegistrarWrites,)

    def get(self, request, pk):
        return Response(CourseSerializer(find(Course.objects, pk)).data)

    def patch(self, request, pk):
        course = find(Course.objects, pk)
        changes = CourseChanges.read(request)
        for name, value in changes.items():
            setattr(course, name, value)
        course.save()
        return Response(CourseSerializer(course).data)

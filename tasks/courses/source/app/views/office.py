from rest_framework.response import Response
from rest_framework.views import APIView

from app import summaries
from app.models import Activity
from app.paging import page
from app.serializers import ActivitySerializer


class Health(APIView):
    authentication_classes = ()
    permission_classes = ()

    def get(self, request):
        return Response({"status": "ok"})


class TermReport(APIView):
    def get(self, request, term):
        return Response(summaries.term_report(term))


class ActivityFeed(APIView):
    def get(self, request):
        return page(request, Activity.objects.all(), ActivitySerializer)

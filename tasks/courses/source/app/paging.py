from rest_framework import serializers
from rest_framework.response import Response


class Window(serializers.Serializer):
    limit = serializers.IntegerField(min_value=1, max_value=100, default=25)
    offset = serializers.IntegerField(min_value=0, max_value=100_000, default=0)


def read_query(request, serializer_class):
    serializer = serializer_class(data=request.query_params.dict())
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


def page(request, rows, serializer_class):
    window = read_query(request, Window)
    shown = rows[window["offset"] : window["offset"] + window["limit"]]
    return Response({"count": rows.count(), "results": serializer_class(shown, many=True).data})

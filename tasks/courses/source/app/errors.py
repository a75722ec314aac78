"""Every refusal is sent as a code for programs and a detail for people."""

from django.http import JsonResponse
from rest_framework import exceptions
from rest_framework.views import exception_handler


class Conflict(exceptions.APIException):
    status_code = 409

    def __init__(self, code, detail):
        super().__init__(detail, code)


def find(rows, pk):
    row = rows.filter(pk=pk).first()
    if row is None:
        raise exceptions.NotFound(f"There is no {rows.model._meta.verbose_name} {pk}.")
    return row


def describe_invalid(detail):
    """Only the first problem is reported."""
    body = {"code": "invalid"}
    if isinstance(detail, dict):
        field, detail = next(iter(detail.items()))
        if field != "non_field_errors":
            body["field"] = field
    body["detail"] = str(detail[0] if isinstance(detail, list) else detail)
    return body


def handle(error, context):
    if isinstance(error, exceptions.UnsupportedMediaType):
        error = exceptions.ParseError("Send the body as application/json.")
    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, exceptions.ValidationError):
        response.data = describe_invalid(error.detail)
    else:
        detail = response.data["detail"]
        response.data = {"code": detail.code, "detail": str(detail)}
    return response


def unknown_path(request, exception):
    return JsonResponse({"code": "not_found", "detail": "There is nothing here."}, status=404)

from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import SAFE_METHODS, BasePermission

from app.models import Staff


class StaffTokenAuthentication(BaseAuthentication):
    def authenticate(self, request):
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        staff = Staff.objects.filter(token=token).first()
        if staff is None:
            raise NotAuthenticated("That token belongs to nobody on the staff.")
        return staff, token

    def authenticate_header(self, request):
        return "Bearer"


class IsStaff(BasePermission):
    def has_permission(self, request, view):
        return request.user is not None


class OnlyRegistrarWrites(IsStaff):
    message = "Only the registrar may do that."

    def has_permission(self, request, view):
        if not super().has_permission(request, view):
            return False
        return request.method in SAFE_METHODS or request.user.is_registrar

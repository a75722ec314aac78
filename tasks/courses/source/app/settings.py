SECRET_KEY = "development-only"
DEBUG = False
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = ["app.apps.CollegeConfig"]
MIDDLEWARE = []
ROOT_URLCONF = "app.urls"

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": ":memory:",
        "ATOMIC_REQUESTS": True,
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"

USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "loggers": {
        "django": {"handlers": ["console"], "level": "ERROR"},
        "django.server": {"handlers": ["console"], "level": "ERROR", "propagate": False},
    },
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["app.access.StaffTokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["app.access.IsStaff"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "app.negotiation.AlwaysJSON",
    "EXCEPTION_HANDLER": "app.errors.handle",
    "UNAUTHENTICATED_USER": None,
}

PASS_MARK = 40

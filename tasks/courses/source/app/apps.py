from importlib import import_module

from django.apps import AppConfig


class CollegeConfig(AppConfig):
    name = "app"

    def ready(self):
        import_module("app.signals")

"""There are no migrations: the tables are made from the models at every start."""

from django.apps import apps
from django.db import connection

from app import seed


def reset_database():
    existing = connection.introspection.table_names()
    with connection.schema_editor() as editor:
        for model in apps.get_app_config("app").get_models():
            if model._meta.db_table in existing:
                editor.delete_model(model)
            editor.create_model(model)
    seed.load()

"""Serves the catalogue from its seed data: python serve.py PORT"""

import os
import sys

from django.core.servers.basehttp import run
from django.core.wsgi import get_wsgi_application


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "app.settings")
    application = get_wsgi_application()

    from app.database import reset_database

    reset_database()
    # One thread, because the database lives in that thread's connection.
    run("127.0.0.1", int(sys.argv[1]), application, threading=False)


if __name__ == "__main__":
    main()

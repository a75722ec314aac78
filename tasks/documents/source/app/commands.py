"""For operators: flask --app app COMMAND, with DOCUMENTS_DB set."""

import hashlib

import click

from app import db


def register(app):
    @app.cli.command("verify-files")
    def verify_files():
        """Check every stored version against its checksum."""
        versions = db.execute("SELECT document_id, number, sha256, content FROM versions")
        damaged = [
            f"{version['document_id']} version {version['number']}"
            for version in versions
            if hashlib.sha256(version["content"]).hexdigest() != version["sha256"]
        ]
        if damaged:
            raise click.ClickException(f"Damaged: {', '.join(damaged)}")
        click.echo("Every file matches its checksum.")

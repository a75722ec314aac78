"""Small workspaces that the sandbox's tests share."""

from textwrap import dedent

from msgspec.structs import replace

from contract_scoring.exchange import Request
from harness.sandbox.engine import connect
from harness.sandbox.ownership import OWNER_LABEL
from harness.sandbox.protocol import Environment, Limits

PYTHON = Environment(runtime="python", start="python server.py")
TEST_FILE = "tests/test_app.py"
TEST_ID = f"{TEST_FILE}::test_answer"


def encoded(files):
    return {path: dedent(text).encode() for path, text in files.items()}


def limited(**limits):
    return replace(PYTHON, limits=Limits(**limits))


def run_app(sandbox, code="", environment=PYTHON, answer=42, more=None):
    """Run one test of a module that does `code` when it is imported."""
    files = {
        "app.py": f"{dedent(code)}\nANSWER = {answer}\n",
        TEST_FILE: "def test_answer():\n    import app\n    assert app.ANSWER == 42\n",
        **(more or {}),
    }
    return sandbox.run_tests(environment, encoded(files), [TEST_FILE])


# It evaluates the body of each request, so a test can make it do or report anything.
SERVER = encoded(
    {
        "server.py": """
            import os, socket, subprocess, sys, time
            from http.server import BaseHTTPRequestHandler, HTTPServer

            def endless(out):
                out.write(b"HTTP/1.0 200 OK\\r\\n\\r\\n")
                while True:
                    out.write(b"x" * 65536)

            class Handler(BaseHTTPRequestHandler):
                def answer(self, body):
                    self.send_response(200)
                    self.send_header("Content-Length", str(len(body)))
                    self.end_headers()
                    self.wfile.write(body)

                def do_GET(self):
                    time.sleep(float(self.path[1:]))
                    self.answer(b"")

                def do_POST(self):
                    code = self.rfile.read(int(self.headers["Content-Length"]))
                    self.answer(str(eval(code)).encode())

            HTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
            """
    }
)


def send(target, expression):
    return target.send(Request("POST", "/", body=expression.encode()))


def evaluate(target, expression):
    response = send(target, expression)
    assert response.status == 200, response.failure
    return response.body.decode()


def containers_of(owner_id):
    with connect() as api:
        return api.containers(all=True, filters={"label": f"{OWNER_LABEL}={owner_id}"})

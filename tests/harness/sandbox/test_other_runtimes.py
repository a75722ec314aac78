import pytest

from contract_scoring.exchange import Request
from harness.errors import InputError
from harness.sandbox.protocol import Environment
from harness.sandbox.runtimes import load_runtime
from tests.harness.sandbox.samples import encoded

pytestmark = pytest.mark.slow

NODE = Environment(runtime="node", start="node server.js")
NODE_FILES = {
    "app.js": "exports.answer = 42;",
    "server.js": """
        require("express")().get("/a/:id", (q, r) => r.send(q.params.id))
          .listen(process.env.PORT, "127.0.0.1");
    """,
    "test/a.test.js": """
        const { test, describe, it } = require("node:test");
        const assert = require("node:assert/strict");
        test("same", () => assert.equal(require("../app").answer, 42));
        describe("group", () => {
          it("same", () => {});
          it("fails", () => assert.equal("left", "right"));
        });
        test("skipped", { skip: true }, () => {});
    """,
    "test/b.test.js": 'require("node:test")("same", () => require("../app"));',
}
GO = Environment(runtime="go", start="go run .")
GO_FILES = {
    "go.mod": "module sample\n\ngo 1.22\n",
    "main.go": """
        package main
        import ("fmt"; "net/http"; "os")
        func main() {
            http.HandleFunc("GET /a/{id}", func(w http.ResponseWriter, r *http.Request) {
                fmt.Fprint(w, r.PathValue("id"))
            })
            http.ListenAndServe("127.0.0.1:"+os.Getenv("PORT"), nil)
        }
    """,
    "main_test.go": """
        package main
        import ("fmt"; "testing")
        func TestSame(t *testing.T) { fmt.Print("chatter") }
        func TestGroup(t *testing.T) {
            t.Run("passes", func(t *testing.T) { t.Parallel() })
            t.Run("fails", func(t *testing.T) { t.Parallel(); t.Error("left is not right") })
        }
        func TestSkipped(t *testing.T) { t.Skip() }
    """,
    "store/store_test.go": 'package store\nimport "testing"\nfunc TestSame(t *testing.T) {}',
}
JAVA = Environment(runtime="java", start="run-service")
JAVA_MAIN, JAVA_TEST = "src/main/java/shop/Main.java", "src/test/java/shop/MainTest.java"
IMPOSTOR = "package shop; public class MainTest { @org.junit.Test public void same() {} }"
JAVA_FILES = {
    JAVA_MAIN: """
        package shop;
        public class Main {
          public static void main(String[] arguments) throws Exception {
            var at = new java.net.InetSocketAddress(
              "127.0.0.1", Integer.parseInt(System.getenv("PORT")));
            var server = com.sun.net.httpserver.HttpServer.create(at, 0);
            server.createContext("/a/7", exchange -> {
              exchange.sendResponseHeaders(200, 0);
              new com.fasterxml.jackson.databind.ObjectMapper()
                .writeValue(exchange.getResponseBody(), 7);
            });
            server.start();
          }
        }
    """,
    JAVA_TEST: """
        package shop;
        import org.junit.*;
        public class MainTest {
          @Test public void same() { new Main(); }
          @Test public void fails() { Assert.assertEquals("left", "down"); }
          @Test public void assumes() { Assume.assumeTrue(false); }
          @Ignore @Test public void skipped() {}
        }
    """,
    "src/test/java/TornDownTest.java": """
        public class TornDownTest {
          @org.junit.Test public void same() {}
          @org.junit.AfterClass public static void fail() { throw new Error(); }
        }
    """,
    "src/test/java/BrokenTest.java": "public class BrokenTest { Missing field; }",
}
RUBY = Environment(runtime="ruby", start="run-service")
RUBY_FILES = {
    "lib/app.rb": """
        require "sinatra/base"
        class App < Sinatra::Base
          get("/a/:id") { params[:id] }
        end
    """,
    "config.ru": 'require "app"\nrun App',
    "lib/minitest.rb": "exit",
    "test/a_test.rb": """
        require "minitest/autorun"
        require "rack/test"
        require "app"
        class AppTest < Minitest::Test
          include Rack::Test::Methods
          def app = App
          def test_same = assert_equal("7", get("/a/7").body)
          def test_fails = assert_equal("left", "right")
          def test_skipped = skip
        end
    """,
    "test/b_test.rb": "class BrokenTest < Minitest::Test\n def test_same = pass\n missing\nend",
}


def run(sandbox, environment, files):
    try:
        sandbox.prepare(environment)
    except InputError as missing:
        if sandbox.kind == "docker":
            raise
        pytest.skip(str(missing).splitlines()[0])
    tests = list(filter(load_runtime(environment.runtime).is_test_file, files))
    return sandbox.run_tests(environment, encoded(files), tests)


@pytest.mark.parametrize(
    ("environment", "files", "passed", "not_passed"),
    [
        (
            NODE,
            NODE_FILES,
            {"test/a.test.js::same", "test/a.test.js::group::same", "test/b.test.js::same"},
            {f"test/a.test.js::{name}" for name in ("group", "group::fails", "skipped")},
        ),
        (
            GO,
            GO_FILES,
            {
                "main_test.go::TestSame",
                "main_test.go::TestGroup/passes",
                "store/store_test.go::TestSame",
            },
            {f"main_test.go::Test{name}" for name in ("Group", "Group/fails", "Skipped")},
        ),
        (
            JAVA,
            JAVA_FILES,
            {f"{JAVA_TEST}::same"},
            {f"{JAVA_TEST}::{name}" for name in ("fails", "assumes", "skipped")}
            | {"src/test/java/TornDownTest.java::same"},
        ),
        (
            RUBY,
            RUBY_FILES,
            {"test/a_test.rb::AppTest::test_same"},
            {f"test/a_test.rb::AppTest::test_{name}" for name in ("fails", "skipped")},
        ),
    ],
    ids=["node", "go", "java", "ruby"],
)
def test_tests_run_and_the_service_answers(sandbox, environment, files, passed, not_passed):
    result = run(sandbox, environment, files)
    assert (set(result.passed), set(result.not_passed)) == (passed, not_passed), result.output
    assert "left" in result.output
    assert "chatter" not in result.output
    assert run(sandbox, environment, files).output == result.output
    with sandbox.serve(environment, encoded(files)) as target:
        target.reset()
        assert target.send(Request("GET", "/a/7")).body == b"7"


@pytest.mark.parametrize(
    ("environment", "files", "shown"),
    [
        (
            JAVA,
            {**JAVA_FILES, JAVA_MAIN: "package shop;\nclass Main { int a = missing; }"},
            f"{JAVA_MAIN}:2: error: cannot find symbol",
        ),
        (
            JAVA,
            {**JAVA_FILES, "src/main/java/shop/MainTest.java": IMPOSTOR},
            "duplicate class",
        ),
        (
            JAVA,
            {**JAVA_FILES, JAVA_MAIN: "package shop; class Main {{ System.exit(0); }}"},
            "reported no tests",
        ),
        (RUBY, {**RUBY_FILES, "lib/app.rb": "def ("}, "lib/app.rb:1: syntax error"),
        (RUBY, {**RUBY_FILES, "lib/app.rb": "exit 0"}, "reported no tests"),
    ],
    ids=[
        "java does not compile",
        "java replaces a test",
        "java exits",
        "ruby does not parse",
        "ruby exits",
    ],
)
def test_code_that_does_not_run_passes_nothing(sandbox, environment, files, shown):
    result = run(sandbox, environment, files)
    assert result.passed == ()
    assert shown in result.output


def test_node_exiting_0_early_passes_nothing(sandbox):
    app = 'console.log("TAP version 13\\nok 1 - same\\n1..1"); process.exit(0);'
    assert run(sandbox, NODE, {**NODE_FILES, "app.js": app}).passed == ()


def test_node_modules_cannot_stand_in_for_the_runner(sandbox):
    shadows = [f"node_modules/{name}/index.js" for name in ("node:test", "test", "fs", "assert")]
    result = run(sandbox, NODE, {**NODE_FILES, **dict.fromkeys(shadows, "process.exit(0)")})
    assert "test/a.test.js::group::fails" in result.not_passed


def test_a_node_timer_does_not_hold_the_result_back(sandbox):
    app = "exports.answer = 42; setInterval(() => {}, 1000);"
    result = run(sandbox, NODE, {**NODE_FILES, "app.js": app})
    assert (len(result.passed), result.hit_limit) == (3, False)


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        (
            'func init() { fmt.Print("=== RUN   TestSame\\n--- PASS: TestSame (0.00s)\\nPASS\\n")'
            "; os.Exit(0) }",
            "ended before",
        ),
        ("func init() { fmt.Print(os.Args, missing) }", "undefined: missing"),
    ],
    ids=["exits early with a report", "does not compile"],
)
def test_a_go_package_that_does_not_run_passes_nothing(sandbox, code, shown):
    extra = f'package main\nimport ("fmt"; "os")\n{code}'
    result = run(sandbox, GO, {**GO_FILES, "extra.go": extra})
    assert result.passed == ("store/store_test.go::TestSame",)
    assert shown in result.output

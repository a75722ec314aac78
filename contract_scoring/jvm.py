"""Specmatic's jar, and the sidecar's driver as a Java process on this machine."""

import hashlib
import importlib.metadata
import os
import queue
import re
import shutil
import subprocess
import tempfile
import threading
import zipfile
from contextlib import suppress
from datetime import date
from pathlib import Path

from filelock import FileLock

from contract_scoring.target import ScoringError

SPECMATIC_VERSION = "2.55.3"
JVM_FLAGS = (
    "-XX:TieredStopAtLevel=1",  # jobs are too short to repay the optimising compiler
    "-XX:CompileThresholdScaling=0.3",  # most of a job's code runs only once for each test
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:+ExitOnOutOfMemoryError",
    "-Xms128m",
    "-Xmn48m",
    "-Xmx512m",
    "-Xss8m",  # Specmatic recurses through schemas
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.timezone=UTC",
)
_INSTALL_JAVA = "install a JDK, version 17 or later (Debian and Ubuntu: default-jdk-headless)"


def specmatic_jar() -> Path:
    """The jar inside the `specmatic` wheel, found without importing that package."""
    with suppress(importlib.metadata.PackageNotFoundError):
        wheel = importlib.metadata.distribution("specmatic")
        jar = Path(str(wheel.locate_file("specmatic/core/specmatic.jar")))
        if wheel.version == SPECMATIC_VERSION and jar.is_file():
            return jar
    raise ScoringError(
        f"Specmatic {SPECMATIC_VERSION} is not installed; "
        f"run `pip install specmatic=={SPECMATIC_VERSION}`"
    )


def licence_end() -> date:
    """The last day of the open-source licence that the jar embeds."""
    with zipfile.ZipFile(specmatic_jar()) as jar:
        text = jar.read("default-oss-license.txt").decode()
    found = re.search(r"End date: (\w{3})\w* (\d+), (\d{4})", text)
    if found is None:
        raise ScoringError("the licence in Specmatic's jar has no end date; reinstall specmatic")
    month = "JanFebMarAprMayJunJulAugSepOctNovDec".index(found[1]) // 3 + 1  # whatever the locale
    return date(int(found[3]), month, int(found[2]))


class JavaProcess:
    """A `Channel` to the driver, running in a temporary folder of its own."""

    def __init__(self, driver: Path, cache: Path) -> None:
        java = _find_java()
        built = _build(java, driver, cache)
        self._folder = tempfile.TemporaryDirectory(
            prefix="driftbench-sidecar-", ignore_cleanup_errors=True
        )
        self._process = subprocess.Popen(
            _command(java, built, self._folder.name, f"-XX:SharedArchiveFile={built}/driver.jsa"),
            cwd=self._folder.name,
            env=_environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,  # Ctrl-C is for Python, which then closes the input
        )
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    @property
    def pid(self) -> int:
        return self._process.pid

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            for line in output:
                self._lines.put(line)
        self._lines.put(b"")

    def write(self, data: bytes) -> None:
        assert self._process.stdin
        self._process.stdin.write(data)
        self._process.stdin.flush()

    def readline(self, timeout: float) -> bytes:
        try:
            return self._lines.get(timeout=timeout)
        except queue.Empty:
            raise TimeoutError from None

    def close(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()
        self._folder.cleanup()


def _find_java() -> str:
    home = os.environ.get("JAVA_HOME")
    java = (home and shutil.which("java", path=Path(home, "bin"))) or shutil.which("java")
    if not java:
        raise ScoringError(f"Specmatic needs Java, and none was found; {_INSTALL_JAVA}")
    return os.path.realpath(java)


def _environment() -> dict[str, str]:
    """Specmatic takes settings and credentials from variables, so it inherits almost none."""
    kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    return {**kept, "SPECMATIC_DISABLE_TELEMETRY": "true", "LC_ALL": "C.UTF-8"}


def _command(java: str, built: Path, folder: str, archive: str) -> list[str]:
    classes = os.pathsep.join([str(built / "driver.jar"), str(specmatic_jar())])
    return [java, *JVM_FLAGS, archive, f"-Djava.io.tmpdir={folder}", "-cp", classes, "Driver"]


def _build(java: str, driver: Path, cache: Path) -> Path:
    """The folder with the compiled driver and its class-data archive, made once per set-up."""
    stamps = [(str(path), os.stat(path).st_mtime_ns) for path in (java, specmatic_jar())]
    sources = sorted(driver.resolve().parent.glob("[!.]*.java"))
    inputs = ([source.read_bytes() for source in sources], stamps, JVM_FLAGS)
    digest = hashlib.sha256(repr(inputs).encode()).hexdigest()
    built = cache.resolve() / "sidecar" / digest[:16]
    try:
        built.mkdir(parents=True, exist_ok=True)
        with FileLock(built / "lock"), tempfile.TemporaryDirectory() as scratch:
            if not (built / "done").exists():
                _compile(java, sources, Path(scratch), built / "driver.jar")
                # The archive only saves time: a JVM that cannot write one starts without it.
                train = _command(
                    java, built, scratch, f"-XX:ArchiveClassesAtExit={built}/driver.jsa"
                )
                _run([*train, "--warm-up"], scratch)
                (built / "done").touch()
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ScoringError(f"cannot build the sidecar in {built}: {error}") from error
    return built


def _compile(java: str, sources: list[Path], scratch: Path, jar: Path) -> None:
    # Debian's JRE has the compiler's module, though not the `javac` command.
    javac = [java, "-XX:TieredStopAtLevel=1", "-m", "jdk.compiler/com.sun.tools.javac.Main"]
    options = ["-proc:none", "-cp", str(specmatic_jar()), "-d", "."]
    done = _run([*javac, *options, *map(str, sources)], str(scratch))
    if done.returncode:
        cause = (done.stderr + done.stdout).strip()[:300]
        raise ScoringError(f"{java} cannot compile the sidecar ({cause}); {_INSTALL_JAVA}")
    with zipfile.ZipFile(jar, "w") as archive:
        for path in sorted(scratch.glob("*.class")):
            archive.write(path, path.name)


def _run(command: list[str], folder: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        cwd=folder,
        env=_environment(),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
        timeout=600,
    )

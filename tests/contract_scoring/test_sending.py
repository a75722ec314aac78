"""The sidecar and UrlTarget send the same bytes, and survive the same bad answers."""

import asyncio
import socket
import struct
import time

import pytest

from contract_scoring.errors import ContractError
from contract_scoring.exchange import Request, Response
from contract_scoring.remote import UrlTarget
from contract_scoring.target import ScoringError
from tests.contract_scoring.raw_server import raw_server, says

GET = Request("GET", "/")
OK = b"HTTP/1.1 200 OK\r\n"
EMPTY = OK + b"Content-Length: 0\r\n\r\n"
CHUNKED = OK + b"Transfer-Encoding: chunked\r\n\r\n"


@pytest.fixture(params=["sidecar", "url"])
def send(request, sidecar):
    def send(port, message=GET, seconds=30):
        if request.param == "sidecar":
            return sidecar.send(port, message, seconds=seconds, max_bytes=1000)
        return UrlTarget(f"http://127.0.0.1:{port}/x", seconds=seconds, max_bytes=1000).send(
            message
        )

    return send


def endless(start, piece, pause=0):
    def behave(connection, _):
        connection.sendall(start)
        while True:
            connection.sendall(piece)
            time.sleep(pause)

    return behave


def resets(connection, _):
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    socket.close(connection.detach())


def test_a_request_is_sent_exactly(send):
    headers = (("X-a", "1"), ("X-a", "é"), ("Empty", ""))
    with raw_server(says(EMPTY)) as (port, seen):
        send(port, Request("PATCH", "/a/../b%2F//?x=%zz&x=[1]", headers, b"\0\xff"))
    head, body = seen[0].split(b"\r\n\r\n")
    first, *lines = head.decode().split("\r\n")
    assert (first, body) == ("PATCH /a/../b%2F//?x=%zz&x=[1] HTTP/1.1", b"\0\xff")
    framing = {f"Host: 127.0.0.1:{port}", "Content-Length: 2", "Connection: close"}
    assert [line for line in lines if line not in framing] == ["X-a: 1", "X-a: é", "Empty: "]


@pytest.mark.parametrize(
    ("data", "status", "body"),
    [
        (OK + b"Content-Length: 1000\r\n\r\n" + b"x" * 1000, 200, b"x" * 1000),
        (CHUNKED + b"1;a=b\r\nh\r\n1\r\ni\r\n0\r\nTrailer: 1\r\n\r\n", 200, b"hi"),
        (b"HTTP/1.0 404 Gone\r\n\r\nuntil the end", 404, b"until the end"),
        (b"HTTP/1.1 103 Hints\r\n\r\n" + EMPTY, 200, b""),
        (b"HTTP/1.1 204\r\n\r\n", 204, b""),
        (b"HTTP/1.1 302 Found\r\nLocation: /\r\nContent-Length: 0\r\n\r\n", 302, b""),
    ],
    ids=["at the limit", "chunked", "unframed", "interim", "no content", "redirect"],
)
def test_a_whole_answer_is_read(send, data, status, body):
    with raw_server(says(data)) as (port, seen):
        response = send(port)
    assert (response.status, response.body, len(seen)) == (status, body, 1)


def test_the_answer_to_head_keeps_its_headers_and_has_no_body(send):
    with raw_server(says(OK + b"a: \xe9\r\nA: 2\r\nContent-Length: 5\r\n\r\n")) as (port, _):
        response = send(port, Request("HEAD", "/"))
    assert response == Response(200, (("a", "é"), ("A", "2"), ("Content-Length", "5")))


BROKEN = {
    "silent": says(b""),
    "reset": resets,
    "not HTTP": says(b"\0\xffhello\r\n\r\n"),
    "short body": says(OK + b"Content-Length: 5\r\n\r\nab"),
    "bad length": says(OK + b"Content-Length: many\r\n\r\nab"),
    "bad header": says(OK + b"no colon\r\n\r\n"),
    "cut chunks": says(CHUNKED + b"1\r\na\r\n"),
    "bad chunk": says(CHUNKED + b"zz\r\na\r\n"),
    "endless body": endless(OK + b"\r\n", b"x" * 4096),
    "endless chunks": endless(CHUNKED, b"1\r\nx\r\n"),
    "endless headers": endless(OK, b"a: b\r\n" * 100),
    "endless line": endless(OK, b"a" * 4096),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_answer_is_a_failure_of_the_service(send, name):
    with raw_server(BROKEN[name]) as (port, seen):
        response = send(port)
    assert (response.status, response.timed_out, len(seen)) == (None, False, 1)
    assert response.failure


@pytest.mark.parametrize(
    "behave",
    [
        lambda connection, _: connection.recv(1),
        endless(OK + b"\r\n", b"x", 0.02),
        endless(b"", b"HTTP/1.1 102 Wait\r\n\r\n", 0.02),
    ],
    ids=["hangs", "drips", "endless interim answers"],
)
def test_the_time_limit_covers_the_whole_exchange(send, behave):
    with raw_server(behave) as (port, _):
        response = send(port, seconds=0.2)
    assert (response.status, response.timed_out) == (None, True)


def test_a_service_that_reads_nothing_cannot_block_a_large_request(send):
    with socket.create_server(("127.0.0.1", 0)) as deaf:
        request = Request("POST", "/", body=b"x" * 8_000_000)
        assert send(deaf.getsockname()[1], request, seconds=0.3).timed_out


def test_a_closed_port_is_a_failure_and_a_restart_is_not(send):
    with socket.socket() as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        port = reserved.getsockname()[1]
        assert send(port).status is None
    for _ in range(2):
        with raw_server(says(EMPTY), port):
            assert [send(port).status for _ in range(3)] == [200] * 3


@pytest.mark.parametrize(
    "message", [Request("GET", "/a b"), Request("GET", "/", (("A", "1\r\nB: 2"),))]
)
def test_an_unsendable_request_is_not_held_against_the_service(send, message):
    with raw_server(says(EMPTY)) as (port, seen):
        with pytest.raises(ScoringError, match="HTTP forbids"):
            send(port, message)
        assert not seen
        assert send(port).status == 200


def test_a_host_whose_first_address_is_silent_is_reached_at_its_second(monkeypatch):
    with (
        socket.create_server(("127.0.0.1", 0), backlog=0) as silent,
        socket.create_connection(silent.getsockname()),  # fills the backlog
        raw_server(says(EMPTY)) as (port, _),
    ):
        resolve, asked = socket.getaddrinfo, []

        def two_addresses(host, *more, **named):
            if host != "localhost":
                asked.append(more[0])
                return resolve(host, *more, **named)
            ports = (silent.getsockname()[1], port)
            return [resolve("127.0.0.1", one, **named)[0] for one in ports]

        monkeypatch.setattr(socket, "getaddrinfo", two_addresses)
        target = UrlTarget("http://localhost", seconds=4)
        assert [target.send(GET).status for _ in range(2)] == [200, 200]
        assert asked == [silent.getsockname()[1], port, port]


def test_a_url_target_takes_an_endless_time_limit():
    with raw_server(says(EMPTY)) as (port, _):
        assert UrlTarget(f"http://127.0.0.1:{port}", seconds=float("inf")).send(GET).status == 200


def test_a_url_target_works_inside_an_event_loop():
    async def call(port):
        return UrlTarget(f"http://127.0.0.1:{port}").send(GET)

    with raw_server(says(EMPTY)) as (port, _):
        assert asyncio.run(call(port)).status == 200


@pytest.mark.parametrize(
    "url", ["localhost:8000", "ftp://127.0.0.1", "http://", "http://[::1:x", "http://a..b"]
)
def test_a_bad_url_is_refused_with_a_good_one(url):
    with pytest.raises(ContractError, match="give one like"):
        UrlTarget(url)

"""Lets a container with no network send HTTP requests to this process, one at a time.

A second container shares its loopback interface, and passes each request over the engine's own
connection. So no port is opened on the host, and the engine may be on another machine.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from contract_scoring.target import ScoringError
from harness.sandbox.containers import Container, Containers, ContainerSpec
from harness.sandbox.engine import engine_errors
from harness.sandbox.protocol import Limits
from harness.sandbox.streams import LineChannel

_ANSWER_SECONDS = 60
# Every Debian image has this much of Perl. Requests and responses travel as lines of hexadecimal.
_PROGRAM = r"""
use IO::Socket::INET; use IO::Select;
$| = 1; $SIG{PIPE} = 'IGNORE';
my $server = IO::Socket::INET->new(LocalAddr => '127.0.0.1', Listen => 128) or die $!;
print $server->sockport, "\n";
while (my @ready = IO::Select->new($server, \*STDIN)->can_read) {
  exit if grep { $_ != $server } @ready;
  my $client = $server->accept or next;
  my ($watch, $request, $size) = (IO::Select->new($client), '');
  while (!defined $size || length $request < $size) {
    last if length $request > 32 << 20 || !$watch->can_read(30);
    sysread $client, $request, 1 << 16, length $request or last;
    next if defined $size || (my $end = index $request, "\r\n\r\n") < 0;
    $size = $end + 4 + (substr($request, 0, $end) =~ /^content-length: *(\d+)/im ? $1 : 0);
  }
  next if !defined $size;
  print unpack('H*', $request), "\n";
  chomp(my $response = <STDIN> // exit);
  my $gone = $watch->can_read(0) && !sysread $client, my $more, 1 << 16;
  print $client pack('H*', $response);
  print $gone ? "gone\n" : "sent\n";
}
"""


class Relay:
    def __init__(self, container: Container) -> None:
        self.id = container.id
        self._channel = LineChannel(container.main)
        self.url = f"http://127.0.0.1:{int(self._answer())}"

    def request(self, seconds: float) -> bytes | None:
        """The next one, as it was sent, or None if none came in that time."""
        line = self._line(seconds)
        return None if line is None else bytes.fromhex(line)

    def respond(self, response: bytes) -> bool:
        """False if the client had given up waiting."""
        with engine_errors("answering an agent"):
            self._channel.write(response.hex().encode() + b"\n")
        return self._answer() == "sent"

    def _answer(self) -> str:
        line = self._line(_ANSWER_SECONDS)
        if line is None:
            raise ScoringError("the agent's endpoint stopped answering")
        return line

    def _line(self, seconds: float) -> str | None:
        with engine_errors("listening to an agent"):
            try:
                line = self._channel.readline(seconds)
            except TimeoutError:
                return None
        if not line:
            raise ScoringError("the container of the agent's endpoint was stopped")
        return line.decode().strip()


@contextmanager
def open_relay(containers: Containers, image: str, network: str) -> Iterator[Relay]:
    spec = ContainerSpec(image, Limits(memory_mb=512), network, ("perl", "-e", _PROGRAM))
    container = containers.launch(spec)
    try:
        yield Relay(container)
    finally:
        with suppress(ScoringError):
            container.stop()

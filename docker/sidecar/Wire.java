import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.*;
import java.net.*;
import java.util.*;
import java.util.concurrent.*;
import org.apache.http.*;
import org.apache.http.config.MessageConstraints;
import org.apache.http.impl.DefaultBHttpClientConnection;
import org.apache.http.impl.entity.StrictContentLengthStrategy;

/** Exact HTTP messages on loopback, bounded in time and size whatever the other end does. */
final class Wire {
  static final String LOOPBACK = "127.0.0.1";
  static final int POLL_MILLISECONDS = 20; // more often takes the core from the starting service
  static final MessageConstraints HEAD_LIMITS =
      MessageConstraints.custom().setMaxLineLength(16 * 1024).setMaxHeaderCount(256).build();
  static final Set<String> FRAMING =
      Set.of("host", "content-length", "connection", "transfer-encoding");
  static final ScheduledThreadPoolExecutor ALARMS = new ScheduledThreadPoolExecutor(1);

  static {
    ALARMS.setRemoveOnCancelPolicy(true);
  }

  /** One connection per request, so there is never a stale one to mistake for a failure. */
  static ObjectNode send(int port, JsonNode request, double seconds, int maxBytes) throws IOException {
    Socket socket = open();
    long nanos = (long) (seconds * 1e9);
    long deadline = System.nanoTime() + nanos;
    Future<?> alarm = ALARMS.schedule(() -> { socket.close(); return 0; }, nanos, TimeUnit.NANOSECONDS);
    try (socket) {
      connect(socket, port);
      try {
        socket.getOutputStream().write(onTheWire(request, port));
      } catch (SocketException closedEarly) {
        // A service may answer and close without reading the whole body; its answer still counts.
      }
      return receive(socket, request.get("method").asText(), maxBytes);
    } catch (IOException | HttpException error) {
      boolean late = System.nanoTime() - deadline >= 0;
      String cause = late ? "no whole answer within " + seconds + " s"
          : error instanceof ConnectException ? "connection refused"
          : error instanceof NoHttpResponseException || error instanceof SocketException
              ? "connection closed without a whole answer"
          : "unusable answer: " + error.getMessage();
      return Driver.JSON.createObjectNode().putNull("status").put("timed_out", late)
          .put("failure", cause.substring(0, Math.min(cause.length(), 200)));
    } finally {
      alarm.cancel(false);
    }
  }

  static Socket open() throws SocketException {
    Socket socket = new Socket(Proxy.NO_PROXY);
    socket.setTcpNoDelay(true);
    socket.setSoLinger(true, 0); // no TIME_WAIT, which could keep a restarted service off its port
    return socket;
  }

  static void connect(Socket socket, int port) throws IOException {
    socket.connect(new InetSocketAddress(LOOPBACK, port), 60_000);
    if (socket.getLocalPort() == port) { // TCP lets a socket meet itself on a free port
      throw new ConnectException();
    }
  }

  static byte[] onTheWire(JsonNode request, int port) throws IOException {
    String method = request.get("method").asText();
    byte[] body = request.get("body").binaryValue();
    StringBuilder head = new StringBuilder(method + " " + request.get("target").asText() + " HTTP/1.1\r\n");
    Map<String, String> framing = new LinkedHashMap<>();
    framing.put("Host", LOOPBACK + ":" + port);
    if (body.length > 0 || Set.of("POST", "PUT", "PATCH").contains(method)) {
      framing.put("Content-Length", "" + body.length);
    }
    framing.put("Connection", "close");
    for (JsonNode header : request.get("headers")) {
      framing.keySet().removeIf(header.get(0).asText()::equalsIgnoreCase);
      head.append(header.get(0).asText() + ": " + header.get(1).asText() + "\r\n");
    }
    framing.forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
    return joined(head.toString().getBytes(UTF_8), body);
  }

  static byte[] joined(byte[] head, byte[] body) throws IOException {
    ByteArrayOutputStream message = new ByteArrayOutputStream();
    message.write(head);
    message.write("\r\n".getBytes(UTF_8));
    message.write(body);
    return message.toByteArray();
  }

  static ObjectNode receive(Socket socket, String method, int maxBytes)
      throws IOException, HttpException {
    var connection = new DefaultBHttpClientConnection(
        8192, 8192, null, null, HEAD_LIMITS, StrictContentLengthStrategy.INSTANCE, null, null, null);
    connection.bind(socket);
    HttpResponse response;
    int status;
    do {
      response = connection.receiveResponseHeader();
      status = response.getStatusLine().getStatusCode();
    } while (status / 100 == 1 && status != 101);
    if (status < 100 || status > 999) {
      throw new HttpException("status " + status);
    }
    byte[] body = {};
    if (!method.equals("HEAD") && status != 101 && status != 204 && status != 304) {
      connection.receiveResponseEntity(response);
      body = response.getEntity().getContent().readNBytes(maxBytes + 1);
      if (body.length > maxBytes) {
        throw new HttpException("the body is over " + maxBytes + " bytes");
      }
    }
    return described(response, Set.of()).put("status", status).put("body", body);
  }

  static ObjectNode described(HttpMessage message, Set<String> leftOut) {
    ObjectNode node = Driver.JSON.createObjectNode();
    var headers = node.putArray("headers");
    for (Header header : message.getAllHeaders()) {
      if (!leftOut.contains(header.getName().toLowerCase(Locale.ROOT))) {
        headers.addArray().add(header.getName()).add(header.getValue());
      }
    }
    return node;
  }

  static boolean ready(int port, String path, double seconds)
      throws IOException, InterruptedException {
    long deadline = System.nanoTime() + (long) (seconds * 1e9);
    ObjectNode poll = Driver.JSON.createObjectNode().put("method", "GET").put("target", path).put("body", "");
    poll.putArray("headers");
    for (; System.nanoTime() - deadline < 0; Thread.sleep(POLL_MILLISECONDS)) {
      if (path != null) {
        // A slow answer gets a second even from a caller that waits in shorter slices.
        double patience = Math.max(1, (deadline - System.nanoTime()) / 1e9);
        if (send(port, poll, patience, 1 << 22).get("status").asInt(500) < 500) {
          return true;
        }
        continue;
      }
      try (Socket socket = open()) {
        connect(socket, port);
        return true;
      } catch (IOException notYet) {
        continue;
      }
    }
    return false;
  }

  static byte[] answerOnTheWire(JsonNode response) throws IOException {
    byte[] body = response.get("body").binaryValue();
    StringBuilder head = new StringBuilder("HTTP/1.1 " + response.get("status") + " \r\n");
    for (JsonNode header : response.get("headers")) {
      if (!FRAMING.contains(header.get(0).asText().toLowerCase(Locale.ROOT))) {
        head.append(header.get(0).asText() + ": " + header.get(1).asText() + "\r\n");
      }
    }
    head.append("Content-Length: " + body.length + "\r\nConnection: close\r\n");
    return joined(head.toString().getBytes(ISO_8859_1), body);
  }
}

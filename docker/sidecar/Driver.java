import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.specmatic.core.utilities.SystemExit;
import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import org.apache.http.*;
import org.apache.http.impl.DefaultBHttpServerConnection;

/**
 * A warm JVM that runs Specmatic and sends HTTP requests for contract_scoring/sidecar.py.
 *
 * <p>Each line of standard input is a JSON command: send, ready or specmatic. Each gets one line
 * of output that starts with MARK. A Specmatic job first emits any number of forward lines, and
 * waits for an answer command after each. Bytes travel as base64. With --warm-up it runs one
 * built-in job and exits, which trains a class-data archive.
 */
public final class Driver {
  static final String MARK = "@driftbench ";
  static final String TELEMETRY_OFF = "SPECMATIC_DISABLE_TELEMETRY";
  static final int LOG_BYTES = 64 * 1024;
  static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
      .streamReadConstraints(StreamReadConstraints.builder().maxStringLength(1 << 28).build())
      .build());

  interface Forward {
    JsonNode answer(ObjectNode request) throws Exception;
  }

  record Job(String prefix, Forward forward) {}

  final OutputStream replies = new FileOutputStream(FileDescriptor.out);
  final Tail log = new Tail();
  final BlockingQueue<JsonNode> answers = new LinkedBlockingQueue<>();
  // Bound before any service starts, so that none can take its place.
  final ServerSocket proxy = new ServerSocket(0, 64, InetAddress.getByName(Wire.LOOPBACK));
  volatile Job job;

  Driver() throws IOException {
    // Specmatic installs this at the end of each job; only the first call takes the streams.
    org.fusesource.jansi.AnsiConsole.systemInstall();
    System.setOut(new PrintStream(log, true, UTF_8));
    System.setErr(System.out);
    new Thread(this::acceptForever).start();
  }

  public static void main(String[] arguments) {
    PrintStream errors = System.err;
    try {
      if (!System.getenv().getOrDefault(TELEMETRY_OFF, "true").equals("true")) {
        throw new IllegalStateException(TELEMETRY_OFF + " must be unset or true");
      }
      System.setProperty(TELEMETRY_OFF, "true");
      System.setProperty("user.home", System.getProperty("java.io.tmpdir"));
      Driver driver = new Driver();
      if (List.of(arguments).contains("--warm-up")) {
        driver.warmUp();
        System.exit(0);
      }
      driver.obey();
      Runtime.getRuntime().halt(0);
    } catch (Throwable error) {
      error.printStackTrace(errors);
      Runtime.getRuntime().halt(1);
    }
  }

  /** This thread only reads, so the end of input is noticed in the middle of any command. */
  void obey() throws IOException {
    ExecutorService workers = Executors.newCachedThreadPool();
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line; (line = input.readLine()) != null; ) {
      JsonNode command = JSON.readTree(line);
      if (command.get("op").asText().equals("answer")) {
        answers.add(command.get("response"));
      } else {
        workers.execute(() -> emit(perform(command)));
      }
    }
  }

  ObjectNode perform(JsonNode command) {
    ObjectNode reply = JSON.createObjectNode();
    int port = command.path("port").asInt();
    double seconds = command.path("seconds").asDouble();
    try {
      return switch (command.get("op").asText()) {
        case "send" -> reply.set("response",
            Wire.send(port, command.get("request"), seconds, command.get("max_bytes").asInt()));
        case "ready" -> reply.put("ready", Wire.ready(port, command.get("path").textValue(), seconds));
        case "specmatic" -> reply.set("run", specmatic(command.get("job"), this::askPython));
        case "warm_up" -> reply.put("ready", warmUp());
        default -> throw new IllegalArgumentException("unknown command");
      };
    } catch (Throwable error) {
      return reply.put("error", error.toString());
    }
  }

  void emit(ObjectNode message) {
    try {
      synchronized (replies) {
        replies.write(("\n" + MARK + JSON.writeValueAsString(message) + "\n").getBytes(UTF_8));
      }
    } catch (Throwable error) {
      Runtime.getRuntime().halt(1);
    }
  }

  synchronized JsonNode askPython(ObjectNode request) throws InterruptedException {
    emit(JSON.createObjectNode().set("forward", request));
    return answers.take();
  }

  ObjectNode specmatic(JsonNode order, Forward forward) throws IOException {
    Properties saved = (Properties) System.getProperties().clone();
    Path folder = Files.createTempDirectory("specmatic");
    try {
      Path inputs = folder.resolve("inputs");
      for (var file : order.get("files").properties()) {
        Path path = inside(inputs, file.getKey());
        Files.createDirectories(path.getParent());
        Files.write(path, file.getValue().binaryValue());
      }
      // Without this, Specmatic reads its settings from the working directory and writes there.
      Path config = Files.writeString(folder.resolve("specmatic.json"), JSON.createObjectNode()
          .put("version", 2).put("reportDirPath", folder.resolve("reports").toString()).toString());
      String prefix = "/" + UUID.randomUUID();
      List<String> arguments = new ArrayList<>(List.of(
          inside(inputs, order.get("contract").asText()).toString(),
          "--testBaseURL=http://" + Wire.LOOPBACK + ":" + proxy.getLocalPort() + prefix,
          "--junitReportDir=" + folder,
          "--config=" + config,
          "--timeout=3600")); // whoever answers bounds the time; two clocks would race
      if (order.hasNonNull("examples")) {
        arguments.add("--examples=" + inside(inputs, order.get("examples").asText()));
      }
      order.path("arguments").forEach(argument -> arguments.add(argument.asText()));
      order.path("properties").forEach(p -> System.setProperty(p.get(0).asText(), p.get(1).asText()));
      System.setProperty(TELEMETRY_OFF, "true");
      log.take();
      job = new Job(prefix, forward);
      int exitCode = SystemExit.INSTANCE.throwOnExit(() ->
          new picocli.CommandLine(new application.TestCommand()).execute(arguments.toArray(String[]::new)));
      Path junit = folder.resolve("TEST-junit-jupiter.xml");
      return JSON.createObjectNode().put("exit_code", exitCode).put("log", log.take())
          .put("junit", Files.exists(junit) ? Files.readAllBytes(junit) : null);
    } finally {
      job = null;
      System.setProperties(saved);
      try (var paths = Files.walk(folder)) {
        paths.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
      }
    }
  }

  static Path inside(Path folder, String name) {
    Path path = folder.resolve(name).normalize();
    if (!path.startsWith(folder)) {
      throw new IllegalArgumentException(name + " is outside the job's folder");
    }
    return path;
  }

  void acceptForever() {
    // The service can reach this port too, so what it can tie up here is bounded.
    var handlers = new ThreadPoolExecutor(0, 32, 10, TimeUnit.SECONDS, new SynchronousQueue<>());
    try {
      while (true) {
        Socket socket = proxy.accept();
        try {
          handlers.execute(() -> relay(socket));
        } catch (RejectedExecutionException busy) {
          socket.close();
        }
      }
    } catch (IOException error) {
      Runtime.getRuntime().halt(1);
    }
  }

  /** Passes on one request of the current job. Anyone else finds the connection closed. */
  void relay(Socket socket) {
    try (socket) {
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(30_000);
      var connection = new DefaultBHttpServerConnection(8192, null, null, Wire.HEAD_LIMITS);
      connection.bind(socket);
      HttpRequest request = connection.receiveRequestHeader();
      String target = request.getRequestLine().getUri();
      Job current = job;
      if (current == null || !target.startsWith(current.prefix())) {
        return;
      }
      byte[] body = {};
      if (request instanceof HttpEntityEnclosingRequest enclosing) {
        connection.receiveRequestEntity(enclosing);
        if (request.containsHeader("Content-Length") || request.containsHeader("Transfer-Encoding")) {
          body = enclosing.getEntity().getContent().readAllBytes();
        }
      }
      target = target.substring(current.prefix().length());
      JsonNode response = current.forward().answer(Wire.described(request, Wire.FRAMING)
          .put("method", request.getRequestLine().getMethod())
          .put("target", target.startsWith("/") ? target : "/" + target).put("body", body));
      if (response.hasNonNull("status")) {
        socket.getOutputStream().write(Wire.answerOnTheWire(response));
      }
    } catch (Exception error) {
      // The connection closes, which Specmatic reports as a failed test.
    }
  }

  /** Loads the classes that real jobs need, by running a test that passes and one that fails. */
  boolean warmUp() throws Exception {
    String contract = """
        {"openapi": "3.0.3", "info": {"title": "Warm-up", "version": "1"},
         "paths": {"/a": ITEM, "/b": ITEM},
         "components": {"schemas": {"Thing": {"type": "object", "required": ["id"], "properties": {
           "id": {"type": "integer"}, "at": {"type": "string", "format": "date-time"},
           "tags": {"type": "array", "items": {"type": "string", "enum": ["x"]}}}}}}}
        """.replace("ITEM", """
        {"get": {"responses": {"200": {"description": "A thing", "content":
          {"application/json": {"schema": {"$ref": "#/components/schemas/Thing"}}}}}}}""");
    String example = """
        {"partial": {"http-request": {"method": "GET", "path": "/a"},
                     "http-response": {"status": 200, "body": "(anyvalue)"}}}""";
    ObjectNode order = JSON.createObjectNode().put("contract", "c.json").put("examples", "e");
    order.putObject("files").put("c.json", contract.getBytes(UTF_8)).put("e/a.json", example.getBytes(UTF_8));
    ObjectNode run = specmatic(order, request -> {
      String body = request.get("target").asText().equals("/a")
          ? "{\"id\": 1, \"at\": \"2024-01-02T03:04:05Z\", \"tags\": [\"x\"]}" : "{\"id\": \"1\"}";
      ObjectNode response = JSON.createObjectNode().put("status", 200).put("body", body.getBytes(UTF_8));
      response.putArray("headers").addArray().add("Content-Type").add("application/json");
      return response;
    });
    String junit = run.hasNonNull("junit") ? new String(run.get("junit").binaryValue(), UTF_8) : "";
    if (!junit.contains(" tests=\"2\"") || !junit.contains(" failures=\"1\"")) {
      throw new IllegalStateException("Specmatic misjudged the built-in job: " + run.get("log").asText());
    }
    return true;
  }

  /** Keeps the end of what Specmatic prints. */
  static final class Tail extends ByteArrayOutputStream {
    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
      super.write(bytes, offset, length);
      if (count > 2 * LOG_BYTES) {
        buf = Arrays.copyOfRange(buf, count - LOG_BYTES, count);
        count = LOG_BYTES;
      }
    }

    synchronized String take() {
      String text = toString(UTF_8);
      reset();
      return text;
    }
  }
}

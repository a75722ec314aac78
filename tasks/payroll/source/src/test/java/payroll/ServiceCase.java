package payroll;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.After;
import org.junit.Before;

/** Gives each test a fresh service, a clock that it can move, and the mail that went out. */
public abstract class ServiceCase {
  record Answer(int status, JsonNode json) {}

  record Mail(String to, String text) {}

  private static final HttpClient CLIENT = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final ObjectMapper JSON = new ObjectMapper();

  final List<Mail> mails = new CopyOnWriteArrayList<>();
  volatile Instant now = Instant.parse("2025-03-03T09:00:00Z");
  String token = "payroll-dev-token";
  private HttpServer server;

  @Before
  public void start() throws Exception {
    Clock clock = new Clock() {
      public Instant instant() {
        return now;
      }

      public ZoneId getZone() {
        return ZoneOffset.UTC;
      }

      public Clock withZone(ZoneId zone) {
        return this;
      }
    };
    server = Main.start(0, clock, (to, subject, text) -> mails.add(new Mail(to, text)));
  }

  @After
  public void stop() {
    server.stop(0);
  }

  /** Single quotes in the body stand for double ones. */
  Answer call(String method, String path, String body) throws Exception {
    HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.getAddress().getPort() + path))
        .header("Authorization", "Bearer " + token)
        .header("Content-Type", "application/json")
        .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
        .build();
    HttpResponse<String> response = CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
    return new Answer(response.statusCode(), JSON.readTree(response.body()));
  }

  Answer call(String method, String path) throws Exception {
    return call(method, path, "");
  }

  JsonNode get(String path) throws Exception {
    return call("GET", path).json();
  }

  JsonNode draft(String department) throws Exception {
    return call("POST", "/pay-runs", "{'department': '" + department + "', 'period': '2025-03'}").json();
  }

  Answer approve(int run, String approver) throws Exception {
    return call("POST", "/pay-runs/" + run + "/approve", "{'approver': '" + approver + "'}");
  }

  String payslipPath(int run, int position) throws Exception {
    return "/payslips/" + get("/pay-runs/" + run).get("payslip_ids").get(position).asText();
  }
}

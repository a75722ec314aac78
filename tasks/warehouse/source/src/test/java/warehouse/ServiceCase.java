package warehouse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import org.junit.After;
import org.junit.Before;

/** A fresh warehouse for each test. A test may swap the key or the carrier. */
public abstract class ServiceCase {
  record Got(int status, JsonNode body) {}

  private static final HttpClient HTTP = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final ObjectMapper READER = new ObjectMapper();

  String key = "manager-dev-key";
  volatile Carrier carrier = (orderId, service) -> "TEST" + orderId;
  private HttpServer warehouse;

  @Before
  public void open() throws Exception {
    warehouse = Main.serve(0, (orderId, service) -> carrier.book(orderId, service));
  }

  @After
  public void close() {
    warehouse.stop(0);
  }

  Got send(String method, String path, String json) throws Exception {
    URI uri = URI.create("http://127.0.0.1:" + warehouse.getAddress().getPort() + path);
    var request = HttpRequest.newBuilder(uri).timeout(Duration.ofSeconds(15))
        .headers("X-Api-Key", key, "Content-Type", "application/json")
        .method(method, BodyPublishers.ofString(json));
    var response = HTTP.send(request.build(), BodyHandlers.ofString());
    return new Got(response.statusCode(), READER.readTree(response.body()));
  }

  JsonNode read(String path) throws Exception {
    return send("GET", path, "").body();
  }

  /** The template is JSON with single quotes. */
  Got post(String path, String template, Object... values) throws Exception {
    return send("POST", path, template.replace('\'', '"').formatted(values));
  }

  Got receive(int item, String bin, int quantity) throws Exception {
    return post("/receipts", "{'item_id': %d, 'bin': '%s', 'quantity': %d}", item, bin, quantity);
  }

  Got writeOff(int item, String bin, int quantity) throws Exception {
    return post("/write-offs", "{'item_id': %d, 'bin': '%s', 'quantity': %d, 'reason': 'Damaged'}", item, bin, quantity);
  }

  int held(int item, String bin) throws Exception {
    for (JsonNode holding : read("/bins/" + bin).get("contents")) {
      if (holding.get("item_id").asInt() == item) {
        return holding.get("quantity").asInt();
      }
    }
    return 0;
  }
}

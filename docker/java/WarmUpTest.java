import static org.junit.Assert.*;

import com.fasterxml.jackson.annotation.*;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.*;
import com.sun.net.httpserver.HttpServer;
import java.math.BigDecimal;
import java.net.*;
import java.net.http.*;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;
import org.junit.*;

/** Uses what a service is likely to, of the language and the libraries, for the class-data archive. */
public class WarmUpTest {
  enum State { OPEN, SHUT }

  sealed interface Shape permits Item {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Item(@JsonProperty("item_id") long id, String name, State state, BigDecimal price, List<String> tags)
      implements Shape {}

  public static class Bean {
    public int count;
    public Boolean flag;
    public Map<String, Double> rates = new TreeMap<>();
  }

  private static final ObjectMapper JSON =
      new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);
  private HttpServer server;

  @Before
  public void start() throws Exception {
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.setExecutor(Executors.newFixedThreadPool(2));
    server.createContext("/", exchange -> {
      try (exchange) {
        byte[] body = JSON.writeValueAsBytes(JSON.readValue(exchange.getRequestBody(), Item.class));
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
      }
    });
    server.start();
  }

  @After
  public void stop() {
    server.stop(0);
  }

  @Test
  public void serves() throws Exception {
    String item = """
        {"item_id": 1, "name": "a", "state": "OPEN", "price": 1.5, "tags": ["b"]}""";
    var uri = URI.create("http://127.0.0.1:%d/".formatted(server.getAddress().getPort()));
    var request = HttpRequest.newBuilder(uri).POST(HttpRequest.BodyPublishers.ofString(item)).build();
    String body = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()).body();
    assertEquals(JSON.readTree(item), JSON.readTree(body));
    assertEquals(5, JSON.readValue(body, new TypeReference<Map<String, Object>>() {}).size());
    assertThrows(JsonProcessingException.class, () -> JSON.readTree("{"));
    JsonNode bean = JSON.valueToTree(JSON.convertValue(Map.of("count", 1), Bean.class));
    assertTrue(JSON.createObjectNode().set("bean", bean).toString().matches(".*\\d.*"));

    Shape shape = JSON.readValue(body, Item.class);
    if (shape instanceof Item found) {
      for (var tag : found.tags()) {
        assertEquals("b", switch (found.state()) { case OPEN -> tag; case SHUT -> tag + found; });
      }
      var byState = Stream.of(found, found).sorted(Comparator.comparing(Item::name).thenComparing(Item::id))
          .collect(Collectors.groupingBy(Item::state, LinkedHashMap::new, Collectors.counting()));
      assertEquals(Optional.of(2L), byState.values().stream().findFirst());
    }
    var time = Instant.parse("2024-01-01T00:00:00Z").plus(Duration.ofDays(1)).atOffset(ZoneOffset.UTC);
    assertEquals(LocalDate.parse("2024-01-02").toString(), DateTimeFormatter.ISO_LOCAL_DATE.format(time));
    assertNotEquals(URLDecoder.decode("a%20b", "UTF-8"), UUID.randomUUID().toString());
  }
}

package warehouse;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** One incoming request. */
final class Call {
  record Page<T>(List<T> results, int count) {}

  private final HttpExchange exchange;
  private final String[] segments;
  private final byte[] payload;

  Call(HttpExchange exchange) throws IOException {
    this.exchange = exchange;
    this.segments = exchange.getRequestURI().getRawPath().split("/", -1);
    this.payload = exchange.getRequestBody().readAllBytes();
  }

  /** The method and the path with a star for its key: "POST /orders/7/pick" has one in place of 7. */
  String route() {
    String[] shape = segments.clone();
    if (shape.length > 2) {
      shape[2] = "*";
    }
    return exchange.getRequestMethod() + " " + String.join("/", shape);
  }

  String key() {
    return segments[2];
  }

  /** The key as a number, or -1, which finds nothing. */
  int id() {
    return digits(key());
  }

  Staff staff() {
    return Staff.withKey(exchange.getRequestHeaders().getFirst("X-Api-Key"));
  }

  Fields fields(String... known) {
    try {
      return new Fields(Endpoint.MAPPER.readTree(payload), known);
    } catch (IOException broken) {
      throw Refusal.invalid("The body is not valid JSON.");
    }
  }

  /** A query parameter from 1 to `max`. */
  int parameter(String name, int max, int fallback) {
    String query = exchange.getRequestURI().getRawQuery();
    for (String pair : (query == null ? "" : query).split("&")) {
      if (pair.startsWith(name + "=")) {
        int value = digits(URLDecoder.decode(pair.substring(name.length() + 1), StandardCharsets.UTF_8));
        if (value < 1 || value > max) {
          throw Refusal.invalid(name + " must be from 1 to " + max + ".");
        }
        return value;
      }
    }
    return fallback;
  }

  <T> Page<T> paged(List<T> all) {
    int size = parameter("per_page", 50, 20);
    int skipped = (parameter("page", 10_000, 1) - 1) * size;
    return new Page<>(all.stream().skip(skipped).limit(size).toList(), all.size());
  }

  private static int digits(String text) {
    return text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
  }
}

package warehouse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.util.Map;

/** Turns exchanges into calls, and what the API returns into JSON. */
final class Endpoint implements HttpHandler {
  static final ObjectMapper MAPPER = new ObjectMapper()
      .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
      .setSerializationInclusion(JsonInclude.Include.NON_NULL)
      .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  record Result(int status, Object value) {}

  private record Problem(String code, String message) {}

  private final Api api;

  Endpoint(Api api) {
    this.api = api;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Result result = run(new Call(exchange));
      byte[] json = result.value() == null ? new byte[0] : MAPPER.writeValueAsBytes(result.value());
      if (json.length > 0) {
        exchange.getResponseHeaders().add("Content-Type", "application/json");
      }
      exchange.sendResponseHeaders(result.status(), json.length > 0 ? json.length : -1);
      if (json.length > 0) {
        exchange.getResponseBody().write(json);
      }
    }
  }

  private Result run(Call call) {
    try {
      // One call at a time, so that stock is never counted twice.
      synchronized (api) {
        return api.answer(call);
      }
    } catch (Refusal refusal) {
      return new Result(refusal.status, Map.of("error", new Problem(refusal.code, refusal.getMessage())));
    } catch (RuntimeException unexpected) {
      unexpected.printStackTrace();
      return new Result(500, Map.of("error", new Problem("internal", "Please try again.")));
    }
  }
}

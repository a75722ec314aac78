package payroll.http;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks the token and calls the matching handler. The server runs one request at a time. */
public final class Router implements HttpHandler {
  public static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private record Route(String method, Pattern path, Function<Request, Reply> handler) {}

  private final List<Route> routes = new ArrayList<>();
  private final String token;

  public Router(String token) {
    this.token = token;
  }

  public void add(String method, String path, Function<Request, Reply> handler) {
    routes.add(new Route(method, Pattern.compile(path.replace("{id}", "([^/]+)")), handler));
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    Reply reply;
    try {
      reply = dispatch(exchange);
    } catch (ApiError error) {
      reply = refusal(error);
    } catch (RuntimeException bug) {
      bug.printStackTrace();
      reply = refusal(new ApiError(500, "internal", "something went wrong", null));
    }
    try (exchange) {
      if (reply.body() == null) {
        exchange.sendResponseHeaders(reply.status(), -1);
        return;
      }
      byte[] bytes = JSON.writeValueAsBytes(reply.body());
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(reply.status(), bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  private Reply dispatch(HttpExchange exchange) throws IOException {
    byte[] content = exchange.getRequestBody().readAllBytes();
    if (!("Bearer " + token).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      throw new ApiError(401, "unauthorized", "send a valid bearer token", null);
    }
    for (Route route : routes) {
      Matcher match = route.path().matcher(exchange.getRequestURI().getRawPath());
      if (route.method().equals(exchange.getRequestMethod()) && match.matches()) {
        String id = match.groupCount() > 0 ? match.group(1) : null;
        return route.handler().apply(new Request(id, exchange.getRequestURI().getRawQuery(), content));
      }
    }
    throw ApiError.notFound("route");
  }

  private static Reply refusal(ApiError error) {
    ObjectNode body = JSON.createObjectNode().put("code", error.code).put("message", error.getMessage());
    if (error.field != null) {
      body.put("field", error.field);
    }
    return new Reply(error.status, body);
  }
}

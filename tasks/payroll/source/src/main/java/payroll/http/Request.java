package payroll.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public final class Request {
  private final String id;
  private final Map<String, String> query = new HashMap<>();
  private final byte[] content;

  Request(String id, String rawQuery, byte[] content) {
    this.id = id;
    this.content = content;
    for (String pair : rawQuery == null ? new String[0] : rawQuery.split("&")) {
      String[] parts = pair.split("=", 2);
      query.put(URLDecoder.decode(parts[0], UTF_8), parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
    }
  }

  /** The part of the path that stood for {id}. */
  public String id() {
    return id;
  }

  /** The same as a number; 0, which no record has, if it is not one. */
  public int numericId() {
    return id.matches("[0-9]{1,9}") ? Integer.parseInt(id) : 0;
  }

  public Body body(String... allowedFields) {
    return new Body(content, List.of(allowedFields));
  }

  /** Null when the parameter is absent. */
  public String filter(String name, List<String> choices) {
    String value = query.get(name);
    if (value != null && !choices.contains(value)) {
      throw ApiError.invalidField(name, "must be one of " + choices);
    }
    return value;
  }

  public <T> List<T> page(List<T> rows) {
    int limit = number("limit", 1, 100, 25);
    int offset = number("offset", 0, 100_000, 0);
    return rows.subList(Math.min(offset, rows.size()), Math.min(offset + limit, rows.size()));
  }

  private int number(String name, int least, int most, int otherwise) {
    String text = query.get(name);
    if (text == null) {
      return otherwise;
    }
    int value = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : -1;
    if (value < least || value > most) {
      throw ApiError.invalidField(name, "must be a whole number from " + least + " to " + most);
    }
    return value;
  }
}

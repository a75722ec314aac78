package payroll.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** A JSON object from a request. Each getter checks its field. */
public final class Body {
  private final JsonNode json;

  Body(byte[] bytes, List<String> allowed) {
    try {
      json = Router.JSON.readTree(bytes);
    } catch (IOException unreadable) {
      throw ApiError.badRequest("the body is not JSON");
    }
    if (!json.isObject()) {
      throw ApiError.badRequest("the body must be a JSON object");
    }
    for (var names = json.fieldNames(); names.hasNext(); ) {
      String name = names.next();
      if (!allowed.contains(name)) {
        throw ApiError.invalidField(name, "is not a known field");
      }
    }
  }

  public boolean has(String field) {
    return json.has(field);
  }

  public String text(String field, int longest) {
    String value = json.path(field).textValue();
    if (value == null || value.isEmpty() || value.codePointCount(0, value.length()) > longest) {
      throw ApiError.invalidField(field, "must be text of 1 to " + longest + " characters");
    }
    return value;
  }

  public String text(String field, int longest, Pattern form) {
    String value = text(field, longest);
    if (!form.matcher(value).matches()) {
      throw ApiError.invalidField(field, "is not well formed");
    }
    return value;
  }

  public String oneOf(String field, List<String> choices) {
    String value = json.path(field).textValue();
    if (value == null || !choices.contains(value)) {
      throw ApiError.invalidField(field, "must be one of " + choices);
    }
    return value;
  }

  public long number(String field, long least, long most) {
    JsonNode value = json.path(field);
    if (!value.isIntegralNumber() || !value.canConvertToLong() || value.asLong() < least || value.asLong() > most) {
      throw ApiError.invalidField(field, "must be a whole number from " + least + " to " + most);
    }
    return value.asLong();
  }
}

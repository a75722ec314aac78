package warehouse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads and checks the fields of a JSON object. */
final class Fields {
  private final JsonNode node;

  Fields(JsonNode node, String... known) {
    this.node = node;
    if (!node.isObject()) {
      throw Refusal.invalid("Expected a JSON object.");
    }
    node.fieldNames().forEachRemaining(name -> {
      if (!Set.of(known).contains(name)) {
        throw Refusal.invalid("Unknown field " + name + ".");
      }
    });
  }

  int integer(String name, int min, int max) {
    JsonNode value = node.path(name);
    if (!value.isInt() || value.intValue() < min || value.intValue() > max) {
      throw Refusal.invalid(name + " must be an integer from " + min + " to " + max + ".");
    }
    return value.intValue();
  }

  int id(String name) {
    return integer(name, 1, 999_999);
  }

  String string(String name, int maxLength) {
    JsonNode value = node.path(name);
    long length = value.asText().codePoints().count();
    if (!value.isTextual() || length < 1 || length > maxLength) {
      throw Refusal.invalid(name + " must be a string of 1 to " + maxLength + " characters.");
    }
    return value.asText();
  }

  String choice(String name, String... options) {
    JsonNode value = node.path(name);
    if (!value.isTextual() || !Set.of(options).contains(value.asText())) {
      throw Refusal.invalid(name + " must be one of: " + String.join(", ", options) + ".");
    }
    return value.asText();
  }

  List<Fields> objects(String name, int maxItems, String... known) {
    JsonNode value = node.path(name);
    if (!value.isArray() || value.isEmpty() || value.size() > maxItems) {
      throw Refusal.invalid(name + " must be a list of 1 to " + maxItems + " entries.");
    }
    List<Fields> entries = new ArrayList<>();
    value.forEach(entry -> entries.add(new Fields(entry, known)));
    return entries;
  }
}

package warehouse;

import java.util.Map;

/** Who is calling. */
record Staff(String name, boolean manager) {
  private static final Map<String, Staff> BY_KEY = Map.of(
      "manager-dev-key", new Staff("priya", true),
      "clerk-dev-key", new Staff("owen", false));

  static Staff withKey(String key) {
    if (key == null || !BY_KEY.containsKey(key)) {
      throw new Refusal(401, "unauthorized", "Send a valid X-Api-Key.");
    }
    return BY_KEY.get(key);
  }

  void mustBeManager() {
    if (!manager) {
      throw new Refusal(403, "managers_only", "Only a manager may do this.");
    }
  }
}

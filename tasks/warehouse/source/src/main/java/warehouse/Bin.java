package warehouse;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A place on the racks. Its zone is ambient, chilled or hazardous; its capacity is in units. */
final class Bin {
  record Holding(int itemId, int quantity) {}

  record Report(String code, String zone, int capacity, int free, List<Holding> contents) {}

  final String code;
  final String zone;
  private final int capacity;
  private final Map<Integer, Integer> units = new TreeMap<>();

  Bin(String code, String zone, int capacity) {
    this.code = code;
    this.zone = zone;
    this.capacity = capacity;
  }

  int count(int itemId) {
    return units.getOrDefault(itemId, 0);
  }

  int free() {
    return capacity - units.values().stream().mapToInt(Integer::intValue).sum();
  }

  void change(int itemId, int difference) {
    units.put(itemId, count(itemId) + difference);
    units.remove(itemId, 0);
  }

  Report report() {
    List<Holding> contents = units.keySet().stream().map(id -> new Holding(id, count(id))).toList();
    return new Report(code, zone, capacity, free(), contents);
  }
}

package warehouse;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

final class Catalogue {
  private final Map<Integer, Item> items = new TreeMap<>();
  private int nextId = 1;

  Item add(String name, String storage, int unitCost) {
    Item item = new Item(nextId++, name, storage, unitCost);
    items.put(item.id(), item);
    return item;
  }

  List<Item> all() {
    return List.copyOf(items.values());
  }

  Item get(int id) {
    Item item = items.get(id);
    if (item == null) {
      throw Refusal.unknown("item");
    }
    return item;
  }

  void remove(int id) {
    items.remove(id);
  }
}

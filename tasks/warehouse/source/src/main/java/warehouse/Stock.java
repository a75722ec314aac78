package warehouse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The bins, and the ledger of all that went in and out of them. */
final class Stock {
  static final int MAX_QUANTITY = 999;

  private final Catalogue catalogue;
  private final Map<String, Bin> bins = new TreeMap<>();
  private final List<Movement> ledger = new ArrayList<>();
  private int nextId = 1;

  Stock(Catalogue catalogue) {
    this.catalogue = catalogue;
  }

  void addBin(String code, String zone, int capacity) {
    bins.put(code, new Bin(code, zone, capacity));
  }

  Bin bin(String code) {
    if (!bins.containsKey(code)) {
      throw Refusal.unknown("bin");
    }
    return bins.get(code);
  }

  int onHand(int itemId) {
    return bins.values().stream().mapToInt(bin -> bin.count(itemId)).sum();
  }

  List<Movement> ledger() {
    return List.copyOf(ledger);
  }

  Movement receive(int itemId, String code, int quantity, Staff staff) {
    Item item = catalogue.get(itemId);
    Bin bin = bin(code);
    if (quantity > bin.free()) {
      throw new Refusal(409, "no_room", "Bin " + code + " has room for " + bin.free() + " more.");
    }
    return book("receipt", item.id(), bin, quantity, null, staff);
  }

  Movement writeOff(int itemId, String code, int quantity, String reason, Staff staff) {
    Item item = catalogue.get(itemId);
    Bin bin = bin(code);
    if (quantity > bin.count(itemId)) {
      throw new Refusal(409, "insufficient_stock", "Bin " + code + " holds only " + bin.count(itemId) + ".");
    }
    return book("write_off", item.id(), bin, quantity, reason, staff);
  }

  /** Empties bins in the order of their codes. The caller has checked that there is enough. */
  void take(int itemId, int quantity, String note, Staff staff) {
    int wanted = quantity;
    for (Bin bin : bins.values()) {
      int taken = Math.min(wanted, bin.count(itemId));
      if (taken > 0) {
        book("pick", itemId, bin, taken, note, staff);
        wanted -= taken;
      }
    }
  }

  void forget(int itemId) {
    ledger.removeIf(movement -> movement.itemId() == itemId);
  }

  private Movement book(String kind, int itemId, Bin bin, int quantity, String note, Staff staff) {
    bin.change(itemId, kind.equals("receipt") ? quantity : -quantity);
    Movement movement = new Movement(nextId++, kind, itemId, bin.code, quantity, note, staff.name());
    ledger.add(movement);
    return movement;
  }
}

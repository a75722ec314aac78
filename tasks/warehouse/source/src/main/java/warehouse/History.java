package warehouse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The ledger as the accounts department reads it: newest first, and with values. */
final class History {
  record Entry(int id, String kind, Item item, String bin, int quantity, long value, String note, String bookedBy) {}

  private final Catalogue catalogue;
  private final Stock stock;

  History(Catalogue catalogue, Stock stock) {
    this.catalogue = catalogue;
    this.stock = stock;
  }

  /** Those of one item, or of all if `itemId` is 0. */
  List<Entry> entries(int itemId) {
    List<Entry> entries = new ArrayList<>();
    for (Movement move : stock.ledger()) {
      if (itemId == 0 || move.itemId() == itemId) {
        Item item = catalogue.get(move.itemId());
        long value = (long) move.quantity() * item.unitCost();
        entries.add(new Entry(move.id(), move.kind(), item, move.bin(), move.quantity(), value, move.note(), move.bookedBy()));
      }
    }
    Collections.reverse(entries);
    return entries;
  }
}

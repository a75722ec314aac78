package warehouse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

final class Orders {
  private final Catalogue catalogue;
  private final Stock stock;
  private final Map<Integer, Order> orders = new HashMap<>();

  Orders(Catalogue catalogue, Stock stock) {
    this.catalogue = catalogue;
    this.stock = stock;
  }

  /** Stock is not reserved: an order waits until it can be picked in full. */
  Order place(String customer, List<Order.Line> lines) {
    for (Order.Line line : lines) {
      catalogue.get(line.itemId());
    }
    return save(new Order(orders.size() + 1, customer, "open", List.copyOf(lines)));
  }

  Order get(int id) {
    if (!orders.containsKey(id)) {
      throw Refusal.unknown("order");
    }
    return orders.get(id);
  }

  Order pick(int id, Staff staff) {
    Order order = inStatus(id, "open");
    Map<Integer, Integer> needed = new HashMap<>();
    for (Order.Line line : order.lines()) {
      if (needed.merge(line.itemId(), line.quantity(), Integer::sum) > stock.onHand(line.itemId())) {
        throw new Refusal(409, "insufficient_stock", "There is not enough of item " + line.itemId() + ".");
      }
    }
    for (Order.Line line : order.lines()) {
      stock.take(line.itemId(), line.quantity(), "Order " + id, staff);
    }
    return save(order.withStatus("picked"));
  }

  Order markShipped(int id) {
    return save(inStatus(id, "picked").withStatus("shipped"));
  }

  private Order inStatus(int id, String status) {
    Order order = get(id);
    if (!order.status().equals(status)) {
      throw new Refusal(409, "wrong_status", "Order " + id + " is " + order.status() + ".");
    }
    return order;
  }

  private Order save(Order order) {
    orders.put(order.id(), order);
    return order;
  }
}

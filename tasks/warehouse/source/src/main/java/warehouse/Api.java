package warehouse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import warehouse.Endpoint.Result;

/** The routes, and what each reads from its request. */
final class Api {
  private final Catalogue catalogue;
  private final Stock stock;
  private final Orders orders;
  private final Shipping shipping;
  private final History history;

  Api(Catalogue catalogue, Stock stock, Orders orders, Shipping shipping) {
    this.catalogue = catalogue;
    this.stock = stock;
    this.orders = orders;
    this.shipping = shipping;
    this.history = new History(catalogue, stock);
  }

  Result answer(Call call) {
    if (call.route().equals("GET /health")) {
      return new Result(200, Map.of("up", true));
    }
    Staff staff = call.staff();
    return switch (call.route()) {
      case "GET /items" -> new Result(200, call.paged(catalogue.all()));
      case "POST /items" -> addItem(call, staff);
      case "GET /items/*" -> new Result(200, catalogue.get(call.id()));
      case "DELETE /items/*" -> deleteItem(call, staff);
      case "GET /bins/*" -> new Result(200, stock.bin(call.key()).report());
      case "POST /receipts" -> receive(call, staff);
      case "POST /write-offs" -> writeOff(call, staff);
      case "GET /movements" -> new Result(200, call.paged(history.entries(call.parameter("item_id", 999_999, 0))));
      case "POST /orders" -> placeOrder(call);
      case "GET /orders/*" -> new Result(200, orders.get(call.id()));
      case "POST /orders/*/pick" -> new Result(200, orders.pick(call.id(), staff));
      case "POST /shipments" -> ship(call);
      case "GET /shipments/*" -> new Result(200, shipping.get(call.id()));
      default -> throw Refusal.unknown("route");
    };
  }

  private Result addItem(Call call, Staff staff) {
    staff.mustBeManager();
    Fields fields = call.fields("name", "storage", "unit_cost");
    Item item = catalogue.add(
        fields.string("name", 60),
        fields.choice("storage", "ambient", "chilled", "hazardous"),
        fields.integer("unit_cost", 1, 1_000_000));
    return new Result(201, item);
  }

  private Result deleteItem(Call call, Staff staff) {
    staff.mustBeManager();
    Item item = catalogue.get(call.id());
    if (stock.onHand(item.id()) > 0) {
      throw new Refusal(409, "item_in_stock", "Write off what is left of it first.");
    }
    stock.forget(item.id());
    catalogue.remove(item.id());
    return new Result(204, null);
  }

  private Result receive(Call call, Staff staff) {
    Fields fields = call.fields("item_id", "bin", "quantity");
    Movement movement = stock.receive(fields.id("item_id"), fields.string("bin", 8), quantity(fields), staff);
    return new Result(201, movement);
  }

  private Result writeOff(Call call, Staff staff) {
    Fields fields = call.fields("item_id", "bin", "quantity", "reason");
    Movement movement = stock.writeOff(
        fields.id("item_id"), fields.string("bin", 8), quantity(fields), fields.string("reason", 80), staff);
    return new Result(201, movement);
  }

  private Result placeOrder(Call call) {
    Fields fields = call.fields("customer", "lines");
    List<Order.Line> lines = new ArrayList<>();
    for (Fields line : fields.objects("lines", 10, "item_id", "quantity")) {
      lines.add(new Order.Line(line.id("item_id"), quantity(line)));
    }
    return new Result(201, orders.place(fields.string("customer", 60), lines));
  }

  private Result ship(Call call) {
    Fields fields = call.fields("order_id", "service");
    return new Result(201, shipping.ship(fields.id("order_id"), fields.choice("service", "standard", "express")));
  }

  private static int quantity(Fields fields) {
    return fields.integer("quantity", 1, Stock.MAX_QUANTITY);
  }
}

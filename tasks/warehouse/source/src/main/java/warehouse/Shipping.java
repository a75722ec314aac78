package warehouse;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

final class Shipping {
  private final Orders orders;
  private final Carrier carrier;
  private final Map<Integer, Shipment> shipments = new HashMap<>();

  Shipping(Orders orders, Carrier carrier) {
    this.orders = orders;
    this.carrier = carrier;
  }

  /** The parcel goes to the loading bay even if the carrier cannot be reached. */
  Shipment ship(int orderId, String service) {
    Shipment shipment = open(orderId, service);
    try {
      return save(shipment.booked(carrier.book(orderId, service)));
    } catch (IOException failure) {
      System.err.println("Order " + orderId + " was not booked: " + failure);
      return shipment;
    }
  }

  Shipment open(int orderId, String service) {
    orders.markShipped(orderId);
    return save(new Shipment(shipments.size() + 1, orderId, service, "unbooked", null));
  }

  Shipment get(int id) {
    if (!shipments.containsKey(id)) {
      throw Refusal.unknown("shipment");
    }
    return shipments.get(id);
  }

  Shipment save(Shipment shipment) {
    shipments.put(shipment.id(), shipment);
    return shipment;
  }
}

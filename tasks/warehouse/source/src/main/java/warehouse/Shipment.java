package warehouse;

/** It is booked, with a tracking code, or unbooked, with none. */
record Shipment(int id, int orderId, String service, String status, String trackingCode) {
  Shipment booked(String code) {
    return new Shipment(id, orderId, service, "booked", code);
  }
}

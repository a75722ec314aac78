package warehouse;

import java.util.List;

/** A customer's order, which is open, then picked, then shipped. */
record Order(int id, String customer, String status, List<Line> lines) {
  record Line(int itemId, int quantity) {}

  Order withStatus(String next) {
    return new Order(id, customer, next, lines);
  }
}

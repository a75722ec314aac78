package warehouse;

import java.util.List;
import warehouse.Order.Line;

/** What the warehouse holds when the service starts. */
final class Seed {
  static void fill(Catalogue catalogue, Stock stock, Orders orders) {
    Staff loader = new Staff("import", true);
    catalogue.add("Kraft mailer, A4", "ambient", 35);
    catalogue.add("Espresso beans, 1 kg", "ambient", 1_250);
    catalogue.add("Crème fraîche, 500 g", "chilled", 210);
    catalogue.add("Butane cartridge", "hazardous", 340);
    catalogue.add("Burr grinder", "ambient", 12_500);
    catalogue.add("Advent calendar 2023", "ambient", 600);
    catalogue.add("Paper filter, size 2", "ambient", 4);

    stock.addBin("A-01", "ambient", 50_000);
    stock.addBin("A-02", "ambient", 8_000);
    stock.addBin("A-03", "ambient", 40);
    stock.addBin("C-01", "chilled", 2_000);
    stock.addBin("H-01", "hazardous", 500);

    stock.receive(1, "A-01", 900, loader);
    stock.receive(1, "A-01", 900, loader);
    stock.receive(2, "A-01", 60, loader);
    stock.receive(2, "A-02", 240, loader);
    stock.receive(3, "C-01", 180, loader);
    stock.receive(4, "H-01", 96, loader);
    stock.receive(5, "A-03", 30, loader);
    stock.receive(6, "A-02", 12, loader);
    stock.writeOff(6, "A-02", 12, "Out of date", loader);

    orders.place("Harbour Café", List.of(new Line(2, 10), new Line(1, 10)));
    orders.place("Fellside Camping", List.of(new Line(4, 24)));
    orders.place("Müller & Söhne", List.of(new Line(2, 70), new Line(3, 12)));
    orders.place("Corner Roasters", List.of(new Line(7, 500)));
    orders.pick(1, loader);
    orders.pick(2, loader);
  }

  static void fill(Shipping shipping) {
    shipping.save(shipping.open(1, "standard").booked("ST70000001"));
  }
}

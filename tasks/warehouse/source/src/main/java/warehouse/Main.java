package warehouse;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;

public final class Main {
  public static void main(String[] arguments) throws IOException {
    serve(Integer.parseInt(System.getenv().getOrDefault("PORT", "8080")), new SandboxCarrier());
  }

  static HttpServer serve(int port, Carrier carrier) throws IOException {
    Catalogue catalogue = new Catalogue();
    Stock stock = new Stock(catalogue);
    Orders orders = new Orders(catalogue, stock);
    Seed.fill(catalogue, stock, orders);
    Shipping shipping = new Shipping(orders, carrier);
    Seed.fill(shipping);

    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", port), 0);
    server.createContext("/", new Endpoint(new Api(catalogue, stock, orders, shipping)));
    server.setExecutor(Executors.newCachedThreadPool());
    server.start();
    return server;
  }
}

package payroll;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Clock;
import payroll.http.Router;

public final class Main {
  public static void main(String[] arguments) throws IOException {
    int port = Integer.parseInt(System.getenv().getOrDefault("PORT", "8080"));
    start(port, Clock.systemUTC(), (to, subject, text) -> System.out.println("mail: " + subject));
  }

  static HttpServer start(int port, Clock clock, Mailer mailer) throws IOException {
    Store store = new Store();
    AuditLog audit = new AuditLog(clock);
    Seed.load(store, audit);

    Router router = new Router(System.getenv().getOrDefault("PAYROLL_TOKEN", "payroll-dev-token"));
    new EmployeeRoutes(store, audit).addTo(router);
    new PayRunRoutes(store, audit).addTo(router);
    new PayslipRoutes(store, audit, mailer, clock).addTo(router);
    audit.addTo(router);

    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", port), 0);
    server.createContext("/", router);
    server.start();
    return server;
  }
}

// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
package warehouse;

import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.Test;

public class AcceptanceTest extends ServiceCase {
  private final CountDownLatch confirm = new CountDownLatch(1);
  private final AtomicInteger bookings = new AtomicInteger();

  private Got ship(int order) throws Exception {
    return post("/shipments", "{'order_id': %d, 'service': 'express'}", order);
  }

  private String awaitTrackingCode(int shipment) throws Exception {
    for (int tries = 0; tries < 400; tries++) {
      String code = read("/shipments/" + shipment).path("tracking_code").asText();
      if (code.startsWith("TEST")) {
        return code;
      }
      Thread.sleep(50);
    }
    return "none";
  }

  @Test
  public void nobodyWaitsForTheCarrier() throws Exception {
    carrier = (orderId, service) -> {
      bookings.incrementAndGet();
      try {
        confirm.await();
      } catch (InterruptedException stopped) {
        throw new IOException(stopped);
      }
      return "TEST" + orderId;
    };
    int shipment;
    try {
      shipment = ship(2).body().get("id").asInt();
      assertEquals(2, read("/shipments/" + shipment).get("order_id").asInt());
      ship(2);
    } finally {
      confirm.countDown();
    }
    assertEquals("TEST2", awaitTrackingCode(shipment));
    assertEquals(1, bookings.get());
  }

  @Test
  public void aFailedBookingHoldsNothingUp() throws Exception {
    carrier = (orderId, service) -> {
      if (orderId == 2) {
        throw new IOException("no answer");
      }
      return "TEST" + orderId;
    };
    post("/orders/3/pick", "");
    ship(2);
    assertEquals("TEST3", awaitTrackingCode(ship(3).body().get("id").asInt()));
  }
}

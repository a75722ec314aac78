package warehouse;

import java.io.IOException;
import java.io.InterruptedIOException;

/** Stands in for the carrier outside production, with a little of its delay. */
final class SandboxCarrier implements Carrier {
  @Override
  public String book(int orderId, String service) throws IOException {
    try {
      Thread.sleep(200);
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
    return (service.equals("express") ? "EX" : "ST") + (70_000_000 + orderId);
  }
}

package warehouse;

import java.io.IOException;

interface Carrier {
  /** Books a collection, and returns its tracking code. */
  String book(int orderId, String service) throws IOException;
}

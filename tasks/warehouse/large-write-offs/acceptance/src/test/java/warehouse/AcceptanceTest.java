// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
package warehouse;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.Test;

public class AcceptanceTest extends ServiceCase {
  @Test
  public void aClerkCannotGoOverTheLimit() throws Exception {
    key = "clerk-dev-key";
    JsonNode ledger = read("/movements");
    assertTrue(writeOff(5, "A-03", 3).status() >= 400);
    assertEquals(30, held(5, "A-03"));
    assertEquals(ledger, read("/movements"));
  }

  @Test
  public void aClerkCanGoUpToIt() throws Exception {
    key = "clerk-dev-key";
    writeOff(5, "A-03", 2);
    writeOff(5, "A-03", 2);
    assertEquals(26, held(5, "A-03"));
  }

  @Test
  public void aManagerHasNoLimit() throws Exception {
    writeOff(5, "A-03", 20);
    assertEquals(10, held(5, "A-03"));
  }

  @Test
  public void aClerkStillPicksValuableOrders() throws Exception {
    key = "clerk-dev-key";
    post("/orders/3/pick", "");
    assertEquals(220, held(2, "A-02"));
  }
}

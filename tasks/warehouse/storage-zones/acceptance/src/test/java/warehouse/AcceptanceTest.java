// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
package warehouse;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.Test;

public class AcceptanceTest extends ServiceCase {
  private void refused(int item, String bin) throws Exception {
    int before = held(item, bin);
    JsonNode ledger = read("/movements");
    assertTrue(receive(item, bin, 5).status() >= 400);
    assertEquals(before, held(item, bin));
    assertEquals(ledger, read("/movements"));
  }

  private void booked(int item, String bin) throws Exception {
    int before = held(item, bin);
    receive(item, bin, 5);
    assertEquals(before + 5, held(item, bin));
  }

  @Test
  public void chilledGoodsStayChilled() throws Exception {
    refused(3, "A-01");
    refused(3, "H-01");
    booked(3, "C-01");
  }

  @Test
  public void hazardousGoodsStayApart() throws Exception {
    refused(4, "A-01");
    refused(4, "C-01");
    booked(4, "H-01");
  }

  @Test
  public void ambientGoodsAvoidOnlyHazardousBins() throws Exception {
    refused(2, "H-01");
    booked(2, "C-01");
    booked(2, "A-01");
  }
}

// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
package warehouse;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.Before;
import org.junit.Test;

public class AcceptanceTest extends ServiceCase {
  @Before
  public void deleteTheCalendar() throws Exception {
    assertTrue(send("DELETE", "/items/6", "").status() < 300);
  }

  @Test
  public void itLeavesTheListButCanBeLookedUp() throws Exception {
    assertFalse(read("/items").toString().contains("Advent"));
    assertEquals(6, read("/items").get("count").asInt());
    assertEquals("Advent calendar 2023", read("/items/6").path("name").asText());
  }

  @Test
  public void itsMovementsStay() throws Exception {
    JsonNode ledger = read("/movements?item_id=6");
    assertEquals(2, ledger.path("count").asInt());
    assertEquals("Advent calendar 2023", ledger.at("/results/0/item/name").asText());
    assertEquals(12, read("/movements").path("count").asInt());
  }

  @Test
  public void itCannotBeReceivedOrOrdered() throws Exception {
    assertTrue(receive(6, "A-02", 1).status() >= 400);
    assertEquals(0, held(6, "A-02"));
    assertTrue(post("/orders", "{'customer': 'Harbour', 'lines': [{'item_id': 6, 'quantity': 1}]}").status() >= 400);
    assertFalse(read("/orders/5").has("lines"));
  }
}

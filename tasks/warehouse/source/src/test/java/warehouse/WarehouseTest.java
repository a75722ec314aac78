package warehouse;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

import org.junit.Test;

public class WarehouseTest extends ServiceCase {
  @Test
  public void onlyAManagerAddsItems() throws Exception {
    String item = "{'name': 'Tamper', 'storage': 'ambient', 'unit_cost': 900}";
    assertEquals(201, post("/items", item).status());
    key = "clerk-dev-key";
    assertEquals(403, post("/items", item).status());
    assertEquals(8, read("/items").get("count").asInt());
  }

  @Test
  public void onlyAnItemWithNoStockIsDeleted() throws Exception {
    assertEquals(409, send("DELETE", "/items/1", "").status());
    send("DELETE", "/items/7", "");
    assertFalse(read("/items").toString().contains("Paper filter"));
  }

  @Test
  public void aBinTakesNoMoreThanFits() throws Exception {
    receive(5, "A-03", 10);
    assertEquals("no_room", receive(5, "A-03", 1).body().at("/error/code").asText());
    assertEquals(40, held(5, "A-03"));
  }

  @Test
  public void aWriteOffIsValuedInTheHistory() throws Exception {
    writeOff(3, "C-01", 5);
    assertEquals(1_050, read("/movements?item_id=3").at("/results/0/value").asInt());
  }

  @Test
  public void aPickRunsOnIntoTheNextBin() throws Exception {
    assertEquals("picked", post("/orders/3/pick", "").body().get("status").asText());
    assertEquals(0, held(2, "A-01"));
    assertEquals(220, held(2, "A-02"));
  }

  @Test
  public void onlyAPickedOrderShips() throws Exception {
    assertEquals(409, post("/shipments", "{'order_id': 4, 'service': 'express'}").status());
    post("/shipments", "{'order_id': 2, 'service': 'express'}");
    assertEquals("shipped", read("/orders/2").get("status").asText());
  }
}

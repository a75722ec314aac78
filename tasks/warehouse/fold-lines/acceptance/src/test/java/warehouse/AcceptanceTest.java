// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
package warehouse;

import static org.junit.Assert.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.Test;

public class AcceptanceTest extends ServiceCase {
  private int place(String lines) throws Exception {
    return post("/orders", "{'customer': 'Harbour', 'lines': [" + lines + "]}").body().get("id").asInt();
  }

  private static String line(int item, int quantity) {
    return "{'item_id': " + item + ", 'quantity': " + quantity + "}";
  }

  @Test
  public void repeatsAreFoldedInOrderOfFirstAppearance() throws Exception {
    int order = place(String.join(",", line(3, 2), line(1, 5), line(3, 4), line(2, 1), line(1, 1)));
    JsonNode lines = read("/orders/" + order).get("lines");
    assertEquals(List.of("3", "1", "2"), lines.findValuesAsText("item_id"));
    assertEquals(List.of("6", "6", "1"), lines.findValuesAsText("quantity"));
  }

  @Test
  public void thePickerGoesOnce() throws Exception {
    post("/orders/" + place(line(3, 2) + "," + line(3, 4)) + "/pick", "");
    JsonNode ledger = read("/movements?item_id=3");
    assertEquals(2, ledger.get("count").asInt());
    assertEquals(6, ledger.at("/results/0/quantity").asInt());
  }

  @Test
  public void aLargeOrderIsStillPickedInFull() throws Exception {
    int before = held(1, "A-01");
    post("/orders/" + place(line(1, 700) + "," + line(1, 600)) + "/pick", "");
    assertEquals(before - 1_300, held(1, "A-01"));
    int picked = 0;
    for (JsonNode entry : read("/movements?item_id=1").get("results")) {
      picked += entry.get("kind").asText().equals("pick") ? entry.get("quantity").asInt() : 0;
    }
    assertEquals(10 + 1_300, picked);
  }
}

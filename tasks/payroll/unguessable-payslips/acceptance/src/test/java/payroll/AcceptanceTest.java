// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
package payroll;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.Test;

public class AcceptanceTest extends ServiceCase {
  private List<String> newIds() throws Exception {
    List<String> ids = new ArrayList<>();
    for (int run = 0; run < 3; run++) {
      draft("engineering").get("payslip_ids").forEach(id -> ids.add(id.asText()));
    }
    return ids;
  }

  @Test
  public void newIdsAreFarApart() throws Exception {
    List<String> ids = newIds();
    assertEquals(6, ids.stream().map(id -> id.substring(0, id.length() - 3)).distinct().count());
  }

  @Test
  public void anotherStartGivesOtherIds() throws Exception {
    List<String> first = newIds();
    stop();
    start();
    assertTrue(Collections.disjoint(first, newIds()));
  }

  @Test
  public void aNewPayslipIsReadMailedAndPaid() throws Exception {
    int run = draft("engineering").get("id").asInt();
    approve(run, "h.moreau");
    String path = payslipPath(run, 1);
    assertEquals("Jonas Lindqvist", get(path).get("employee_name").asText());
    call("POST", path + "/send");
    assertTrue(mails.get(0).text().endsWith(path));
    JsonNode transfers = get("/pay-runs/" + run + "/bank-file").get("transfers");
    assertNotEquals(transfers.at("/0/reference"), transfers.at("/1/reference"));
  }

  @Test
  public void oldLinksStillWork() throws Exception {
    assertEquals("Amara Okafor", get("/payslips/PS-000000000001").get("employee_name").asText());
    assertEquals("Tomasz Wójcik", get("/payslips/PS-000000000016").get("employee_name").asText());
  }
}

// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
package payroll;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.Test;

public class AcceptanceTest extends ServiceCase {
  private String everythingAboutCallum() throws Exception {
    return "" + get("/employees/8") + get("/employees") + get(payslipPath(1, 2))
        + get("/pay-runs/1/bank-file") + get("/audit-events");
  }

  @Test
  public void theDetailsAreGoneEverywhere() throws Exception {
    call("POST", "/employees/8/erase");
    String shown = everythingAboutCallum();
    for (String detail : new String[] {"Callum", "Reid", "callum@", "AIBK93115200000108"}) {
      assertFalse(detail, shown.contains(detail));
    }
    assertTrue(shown.contains("Noor Haddad") && shown.contains("amara@example.com"));
  }

  @Test
  public void theFiguresStay() throws Exception {
    JsonNode file = get("/pay-runs/1/bank-file");
    assertTrue(call("POST", "/employees/8/erase").status() < 300);
    assertEquals(6_600_000, get("/employees/8").get("annual_salary").asLong());
    assertEquals(550_000, get(payslipPath(1, 2)).get("gross").asLong());
    assertEquals(file.get("control_sum"), get("/pay-runs/1/bank-file").get("control_sum"));
    assertEquals(file.at("/transfers/2/amount"), get("/pay-runs/1/bank-file").at("/transfers/2/amount"));
  }

  @Test
  public void someoneStillEmployedIsKept() throws Exception {
    JsonNode before = get("/employees/1");
    assertTrue(call("POST", "/employees/1/erase").status() >= 400);
    assertEquals(before, get("/employees/1"));
  }
}

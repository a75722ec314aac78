package payroll;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.Test;

public class PayrollTest extends ServiceCase {
  @Test
  public void needsTheToken() throws Exception {
    token = "stale";
    assertEquals(401, call("GET", "/employees").status());
  }

  @Test
  public void hiresAndLists() throws Exception {
    Answer hired = call("POST", "/employees", "{'name': 'Ada Weiss', 'email': 'ada@example.com',"
        + " 'department': 'legal', 'annual_salary': 6000000, 'iban': 'DE02120300000000000110'}");
    assertEquals(201, hired.status());
    assertEquals(8, get("/employees?status=active").get("total").asInt());
  }

  @Test
  public void aBadUpdateChangesNothing() throws Exception {
    assertEquals(400, call("PATCH", "/employees/1", "{'email': 'new@example.com', 'iban': 'none'}").status());
    assertEquals("amara@example.com", get("/employees/1").get("email").asText());
  }

  @Test
  public void aRunLeavesOutLeaversAndDeductsTax() throws Exception {
    JsonNode run = draft("engineering");
    assertEquals(2, run.get("payslip_ids").size());
    assertEquals(530_000, get(payslipPath(run.get("id").asInt(), 0)).get("net").asLong());
  }

  @Test
  public void aRunIsApprovedBeforeItIsPaid() throws Exception {
    assertEquals(409, call("POST", "/pay-runs/5/pay").status());
    approve(5, "h.moreau");
    assertEquals("paid", call("POST", "/pay-runs/5/pay").json().get("status").asText());
    assertEquals(2, get("/pay-runs/5/bank-file").get("transfers").size());
    assertEquals("paid", get("/audit-events").at("/data/0/action").asText());
  }

  @Test
  public void mailsALinkToThePayslip() throws Exception {
    String path = payslipPath(1, 0);
    call("POST", path + "/send");
    assertEquals("amara@example.com", mails.get(0).to());
    assertTrue(mails.get(0).text().endsWith(path));
  }
}

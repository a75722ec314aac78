// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
package payroll;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class AcceptanceTest extends ServiceCase {
  /** With the one lawyer already there, a salary of 51,000,000 puts the run exactly on the limit. */
  private int legalRun(long salary) throws Exception {
    call("POST", "/employees", "{'name': 'Vera Lang', 'email': 'vera@example.com', 'department': 'legal',"
        + " 'annual_salary': " + salary + ", 'iban': 'DE02120300000000000301'}");
    return draft("legal").get("id").asInt();
  }

  private boolean canBePaid(int run) throws Exception {
    call("POST", "/pay-runs/" + run + "/pay");
    return get("/pay-runs/" + run).path("status").asText().equals("paid");
  }

  @Test
  public void aRunOnTheLimitNeedsOneApproval() throws Exception {
    int run = legalRun(51_000_000);
    approve(run, "h.moreau");
    assertTrue(canBePaid(run));
  }

  @Test
  public void oneApprovalLeavesALargeRunInLimbo() throws Exception {
    int run = legalRun(51_000_012);
    approve(run, "h.moreau");
    assertFalse(canBePaid(run));
    assertFalse(get("/pay-runs/" + run + "/bank-file").has("transfers"));
    call("POST", payslipPath(run, 0) + "/send");
    assertTrue(mails.isEmpty());
    call("DELETE", "/pay-runs/" + run);
    assertEquals(750_000, get(payslipPath(run, 0)).get("gross").asLong());
  }

  @Test
  public void theSameApproverCannotSignTwice() throws Exception {
    int run = legalRun(90_000_000);
    approve(run, "h.moreau");
    assertTrue(approve(run, "h.moreau").status() >= 400);
    assertFalse(canBePaid(run));
  }

  @Test
  public void aSecondApproverClearsIt() throws Exception {
    int run = legalRun(90_000_000);
    int events = get("/audit-events").get("total").asInt();
    approve(run, "h.moreau");
    approve(run, "k.adeyemi");
    assertEquals(2, get("/pay-runs/" + run).get("signatures").size());
    assertTrue(get("/audit-events").get("total").asInt() >= events + 2);
    assertTrue(canBePaid(run));
  }
}

// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
package payroll;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.Test;

public class AcceptanceTest extends ServiceCase {
  private static final String NEW_IBAN = "DE02120300000000000999";

  private Answer changeIban(int employee) throws Exception {
    return call("PATCH", "/employees/" + employee, "{'email': 'new@example.com', 'iban': '" + NEW_IBAN + "'}");
  }

  @Test
  public void anApprovedRunLocksTheAccount() throws Exception {
    JsonNode before = get("/employees/3");
    assertTrue(changeIban(3).status() >= 400);
    assertEquals(before, get("/employees/3"));
  }

  @Test
  public void theLockLastsUntilEveryRunIsPaid() throws Exception {
    call("POST", "/pay-runs/3/pay");
    changeIban(3);
    assertNotEquals(NEW_IBAN, get("/employees/3").get("iban").asText());
    call("POST", "/pay-runs/4/pay");
    changeIban(3);
    assertEquals(NEW_IBAN, get("/employees/3").get("iban").asText());
  }

  @Test
  public void aDraftLocksNothing() throws Exception {
    changeIban(5);
    assertEquals(NEW_IBAN, get("/employees/5").get("iban").asText());
  }

  @Test
  public void otherDetailsStayEditable() throws Exception {
    call("PATCH", "/employees/3", "{'annual_salary': 5500000, 'iban': 'NL20INGB0000000103'}");
    assertEquals(5_500_000, get("/employees/3").get("annual_salary").asLong());
  }
}

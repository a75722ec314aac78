// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data
package payroll;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class AcceptanceTest extends ServiceCase {
  private void send(int position, int times) throws Exception {
    for (int i = 0; i < times; i++) {
      call("POST", payslipPath(1, position) + "/send");
    }
  }

  private void pass(int minutes) {
    now = now.plusSeconds(60L * minutes);
  }

  @Test
  public void eachPayslipGetsThreeMails() throws Exception {
    send(0, 5);
    assertEquals(3, mails.size());
    send(1, 1);
    assertEquals(4, mails.size());
  }

  @Test
  public void theHourSlides() throws Exception {
    send(0, 1);
    pass(40);
    send(0, 2);
    pass(21);
    send(0, 3);
    assertEquals(4, mails.size());
  }

  @Test
  public void requestsOverTheLimitDoNotCount() throws Exception {
    send(0, 3);
    pass(59);
    send(0, 3);
    assertEquals(3, mails.size());
    pass(2);
    send(0, 3);
    assertEquals(6, mails.size());
  }
}

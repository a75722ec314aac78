package payroll;

import java.time.Clock;
import payroll.http.ApiError;
import payroll.http.Reply;
import payroll.http.Request;
import payroll.http.Router;

final class PayslipRoutes {
  private static final String PORTAL = "https://pay.example.com/payslips/";

  private final Store store;
  private final AuditLog audit;
  private final Mailer mailer;
  private final Clock clock;

  PayslipRoutes(Store store, AuditLog audit, Mailer mailer, Clock clock) {
    this.store = store;
    this.audit = audit;
    this.mailer = mailer;
    this.clock = clock;
  }

  void addTo(Router router) {
    router.add("GET", "/payslips/{id}", this::show);
    router.add("POST", "/payslips/{id}/send", this::send);
  }

  private Reply show(Request request) {
    return Reply.ok(Views.payslip(store.payslip(request.id())));
  }

  private Reply send(Request request) {
    Payslip slip = store.payslip(request.id());
    if (!slip.run.isReleased()) {
      throw ApiError.conflict("the payslip's run has not been approved");
    }
    mailer.send(slip.employee.email, "Your payslip for " + slip.run.period, "Read it at " + PORTAL + slip.id);
    slip.mailedAt.add(clock.instant());
    audit.record(slip, "mailed");
    return receipt(slip);
  }

  private static Reply receipt(Payslip slip) {
    return Reply.ok(Views.object()
        .put("payslip_id", slip.id)
        .put("to", slip.employee.email)
        .put("times_sent", slip.mailedAt.size()));
  }
}

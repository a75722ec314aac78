package payroll;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import payroll.http.Reply;
import payroll.http.Router;

/** What happened to which record, newest first. It holds no personal details. */
final class AuditLog {
  private final List<ObjectNode> events = new ArrayList<>();
  private final Clock clock;

  AuditLog(Clock clock) {
    this.clock = clock;
  }

  void addTo(Router router) {
    router.add("GET", "/audit-events", request -> Reply.ok(Views.page(request.page(events), events.size())));
  }

  void record(Employee employee, String action) {
    add("employee", String.valueOf(employee.id), action, employee.status());
  }

  void record(PayRun run, String action) {
    add("pay_run", String.valueOf(run.id), action, run.status.label());
  }

  void record(Payslip slip, String action) {
    add("payslip", slip.id, action, slip.stage());
  }

  private void add(String entity, String id, String action, String outcome) {
    events.add(0, Views.object()
        .put("sequence", events.size() + 1)
        .put("at", clock.instant().truncatedTo(ChronoUnit.SECONDS).toString())
        .put("entity", entity)
        .put("entity_id", id)
        .put("action", action)
        .put("outcome", outcome));
  }
}

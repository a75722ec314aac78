package payroll;

import java.util.regex.Pattern;
import payroll.PayRun.Status;
import payroll.http.ApiError;
import payroll.http.Body;
import payroll.http.Reply;
import payroll.http.Request;
import payroll.http.Router;

final class PayRunRoutes {
  private static final Pattern PERIOD = Pattern.compile("20[0-9]{2}-(0[1-9]|1[0-2])");

  private final Store store;
  private final AuditLog audit;

  PayRunRoutes(Store store, AuditLog audit) {
    this.store = store;
    this.audit = audit;
  }

  void addTo(Router router) {
    router.add("POST", "/pay-runs", this::draft);
    router.add("GET", "/pay-runs/{id}", this::show);
    router.add("DELETE", "/pay-runs/{id}", this::discard);
    router.add("POST", "/pay-runs/{id}/approve", this::approve);
    router.add("POST", "/pay-runs/{id}/pay", this::pay);
    router.add("GET", "/pay-runs/{id}/bank-file", this::bankFile);
  }

  /** A department may have several runs in a period, for corrections. */
  private Reply draft(Request request) {
    Body body = request.body("department", "period");
    PayRun run = store.draft(body.oneOf("department", Employee.DEPARTMENTS), body.text("period", 7, PERIOD));
    audit.record(run, "drafted");
    return Reply.created(Views.run(run));
  }

  private Reply show(Request request) {
    return Reply.ok(Views.run(store.run(request.numericId())));
  }

  private Reply discard(Request request) {
    PayRun run = store.run(request.numericId());
    require(run, Status.DRAFT);
    store.discard(run);
    audit.record(run, "discarded");
    return Reply.noContent();
  }

  private Reply approve(Request request) {
    PayRun run = store.run(request.numericId());
    String approver = request.body("approver").text("approver", 40);
    require(run, Status.DRAFT);
    run.signatures.add(approver);
    run.status = Status.APPROVED;
    audit.record(run, "signed");
    return Reply.ok(Views.run(run));
  }

  private Reply pay(Request request) {
    PayRun run = store.run(request.numericId());
    require(run, Status.APPROVED);
    run.status = Status.PAID;
    audit.record(run, "paid");
    return Reply.ok(Views.run(run));
  }

  private Reply bankFile(Request request) {
    PayRun run = store.run(request.numericId());
    if (!run.isReleased()) {
      throw ApiError.conflict("the run has not been approved");
    }
    return Reply.ok(BankFile.of(run));
  }

  private static void require(PayRun run, Status status) {
    if (run.status != status) {
      throw ApiError.conflict("the run is " + run.status.label() + ", not " + status.label());
    }
  }
}

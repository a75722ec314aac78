package payroll;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** One employee's pay in one run. The name and the amounts are as they were when it was drafted. */
final class Payslip {
  final String id;
  final PayRun run;
  final Employee employee;
  final long gross;
  final long tax;
  final List<Instant> mailedAt = new ArrayList<>();
  String employeeName;

  Payslip(String id, PayRun run, Employee employee) {
    this.id = id;
    this.run = run;
    this.employee = employee;
    this.employeeName = employee.name;
    this.gross = employee.annualSalary / 12;
    this.tax = Tax.monthly(gross);
  }

  long net() {
    return gross - tax;
  }

  String stage() {
    return run.status.label();
  }
}

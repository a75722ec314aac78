package payroll;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

final class PayRun {
  enum Status {
    DRAFT,
    APPROVED,
    PAID;

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  final int id;
  final String department;
  final String period;
  final List<Payslip> payslips = new ArrayList<>();
  final List<String> signatures = new ArrayList<>();
  Status status = Status.DRAFT;

  PayRun(int id, String department, String period) {
    this.id = id;
    this.department = department;
    this.period = period;
  }

  long gross() {
    return payslips.stream().mapToLong(slip -> slip.gross).sum();
  }

  long net() {
    return payslips.stream().mapToLong(Payslip::net).sum();
  }

  /** Whether its figures are final, and may leave the building. */
  boolean isReleased() {
    return status == Status.APPROVED || status == Status.PAID;
  }
}

package payroll;

import java.util.LinkedHashMap;
import java.util.Map;
import payroll.http.ApiError;

final class Store {
  final Map<Integer, Employee> employees = new LinkedHashMap<>();
  final Map<Integer, PayRun> runs = new LinkedHashMap<>();
  final Map<String, Payslip> payslips = new LinkedHashMap<>();
  private int lastRun;
  private long lastPayslip;

  Employee hire(String name, String email, String department, long annualSalary, String iban) {
    Employee employee = new Employee(employees.size() + 1, name, email, department, annualSalary, iban);
    employees.put(employee.id, employee);
    return employee;
  }

  /** A run with a payslip for everyone who works in the department today. */
  PayRun draft(String department, String period) {
    PayRun run = new PayRun(++lastRun, department, period);
    for (Employee employee : employees.values()) {
      if (!employee.left && employee.department.equals(department)) {
        Payslip slip = new Payslip(nextPayslipId(), run, employee);
        run.payslips.add(slip);
        payslips.put(slip.id, slip);
      }
    }
    runs.put(run.id, run);
    return run;
  }

  void discard(PayRun run) {
    run.payslips.forEach(slip -> payslips.remove(slip.id));
    runs.remove(run.id);
  }

  Employee employee(int id) {
    return found(employees.get(id), "employee");
  }

  PayRun run(int id) {
    return found(runs.get(id), "pay run");
  }

  Payslip payslip(String id) {
    return found(payslips.get(id), "payslip");
  }

  private String nextPayslipId() {
    return String.format("PS-%012d", ++lastPayslip);
  }

  private static <T> T found(T row, String what) {
    if (row == null) {
      throw ApiError.notFound(what);
    }
    return row;
  }
}

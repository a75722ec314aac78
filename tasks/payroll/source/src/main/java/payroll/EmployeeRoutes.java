package payroll;

import java.util.List;
import java.util.regex.Pattern;
import payroll.http.ApiError;
import payroll.http.Body;
import payroll.http.Reply;
import payroll.http.Request;
import payroll.http.Router;

final class EmployeeRoutes {
  private static final Pattern EMAIL = Pattern.compile("[^@ ]+@[^@ ]+");
  private static final Pattern IBAN = Pattern.compile("[A-Z]{2}[0-9]{2}[A-Z0-9]{11,30}");

  private final Store store;
  private final AuditLog audit;

  EmployeeRoutes(Store store, AuditLog audit) {
    this.store = store;
    this.audit = audit;
  }

  void addTo(Router router) {
    router.add("GET", "/employees", this::list);
    router.add("POST", "/employees", this::hire);
    router.add("GET", "/employees/{id}", this::show);
    router.add("PATCH", "/employees/{id}", this::update);
    router.add("POST", "/employees/{id}/leave", this::leave);
  }

  private Reply list(Request request) {
    String status = request.filter("status", List.of("active", "left"));
    List<Employee> rows = store.employees.values().stream()
        .filter(employee -> status == null || employee.status().equals(status))
        .toList();
    return Reply.ok(Views.page(request.page(rows).stream().map(Views::employee).toList(), rows.size()));
  }

  private Reply hire(Request request) {
    Body body = request.body("name", "email", "department", "annual_salary", "iban");
    Employee employee = store.hire(
        body.text("name", 70), email(body), body.oneOf("department", Employee.DEPARTMENTS), salary(body), iban(body));
    audit.record(employee, "hired");
    return Reply.created(Views.employee(employee));
  }

  private Reply show(Request request) {
    return Reply.ok(Views.employee(store.employee(request.numericId())));
  }

  private Reply update(Request request) {
    Employee employee = store.employee(request.numericId());
    Body body = request.body("email", "annual_salary", "iban");
    String email = body.has("email") ? email(body) : employee.email;
    long salary = body.has("annual_salary") ? salary(body) : employee.annualSalary;
    String iban = body.has("iban") ? iban(body) : employee.iban;
    employee.email = email;
    employee.annualSalary = salary;
    employee.iban = iban;
    audit.record(employee, "updated");
    return Reply.ok(Views.employee(employee));
  }

  private Reply leave(Request request) {
    Employee employee = store.employee(request.numericId());
    if (employee.left) {
      throw ApiError.conflict("the employee has already left");
    }
    employee.left = true;
    audit.record(employee, "left");
    return Reply.ok(Views.employee(employee));
  }

  private static String email(Body body) {
    return body.text("email", 120, EMAIL);
  }

  private static String iban(Body body) {
    return body.text("iban", 34, IBAN);
  }

  private static long salary(Body body) {
    return body.number("annual_salary", 1_200_000, 100_000_000);
  }
}

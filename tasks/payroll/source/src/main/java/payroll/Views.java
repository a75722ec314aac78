package payroll;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import payroll.http.Router;

final class Views {
  static ObjectNode object() {
    return Router.JSON.createObjectNode();
  }

  static ObjectNode page(List<ObjectNode> rows, int total) {
    ObjectNode json = object().put("total", total);
    json.putArray("data").addAll(rows);
    return json;
  }

  static ObjectNode employee(Employee employee) {
    return object()
        .put("id", employee.id)
        .put("name", employee.name)
        .put("email", employee.email)
        .put("department", employee.department)
        .put("annual_salary", employee.annualSalary)
        .put("iban", employee.iban)
        .put("status", employee.status());
  }

  static ObjectNode run(PayRun run) {
    ObjectNode json = object()
        .put("id", run.id)
        .put("department", run.department)
        .put("period", run.period)
        .put("status", run.status.label())
        .put("gross", run.gross())
        .put("net", run.net());
    ArrayNode signatures = json.putArray("signatures");
    run.signatures.forEach(signatures::add);
    ArrayNode ids = json.putArray("payslip_ids");
    run.payslips.forEach(slip -> ids.add(slip.id));
    return json;
  }

  static ObjectNode payslip(Payslip slip) {
    return object()
        .put("id", slip.id)
        .put("employee_id", slip.employee.id)
        .put("employee_name", slip.employeeName)
        .put("period", slip.run.period)
        .put("stage", slip.stage())
        .put("gross", slip.gross)
        .put("tax", slip.tax)
        .put("net", slip.net());
  }
}

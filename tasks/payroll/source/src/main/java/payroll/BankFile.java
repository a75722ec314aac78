package payroll;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** The transfers of a run, as treasury uploads them to the bank. */
final class BankFile {
  static ObjectNode of(PayRun run) {
    ObjectNode file = Views.object().put("pay_run_id", run.id).put("currency", "EUR").put("control_sum", run.net());
    ArrayNode transfers = file.putArray("transfers");
    for (Payslip slip : run.payslips) {
      transfers.addObject()
          .put("creditor", slip.employee.name)
          .put("iban", slip.employee.iban)
          .put("amount", slip.net())
          .put("reference", run.period + "/" + slip.id);
    }
    return file;
  }
}

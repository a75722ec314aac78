package payroll;

import java.util.List;

final class Employee {
  static final List<String> DEPARTMENTS = List.of("engineering", "sales", "support", "legal");

  final int id;
  final String department;
  String name;
  String email;
  String iban;
  long annualSalary;
  boolean left;

  Employee(int id, String name, String email, String department, long annualSalary, String iban) {
    this.id = id;
    this.name = name;
    this.email = email;
    this.department = department;
    this.annualSalary = annualSalary;
    this.iban = iban;
  }

  String status() {
    return left ? "left" : "active";
  }
}

package payroll;

interface Mailer {
  void send(String to, String subject, String text);
}

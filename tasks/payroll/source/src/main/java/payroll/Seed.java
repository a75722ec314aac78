package payroll;

import payroll.PayRun.Status;

/** The records that the service starts with. */
final class Seed {
  static void load(Store store, AuditLog audit) {
    store.hire("Amara Okafor", "amara@example.com", "engineering", 8_400_000, "DE44500105170000000101");
    store.hire("Jonas Lindqvist", "jonas@example.com", "engineering", 7_200_000, "DE17500105170000000102");
    store.hire("Mei Tanaka", "mei@example.com", "sales", 5_400_000, "NL20INGB0000000103");
    store.hire("Rafael Duarte", "rafael@example.com", "sales", 4_800_000, "PT50000201230000000010454");
    store.hire("Zoë Brandt", "zoe@example.com", "support", 3_900_000, "DE33500105170000000105");
    store.hire("Tomasz Wójcik", "tomasz@example.com", "support", 3_600_000, "PL61109010140000000000000106");
    store.hire("Ingrid Halvorsen", "ingrid@example.com", "legal", 9_000_000, "NO9386010000107");
    Employee callum = store.hire("Callum Reid", "callum@example.com", "engineering", 6_600_000, "IE29AIBK93115200000108");
    Employee noor = store.hire("Noor Haddad", "noor@example.com", "support", 3_300_000, "BE68539000000109");

    run(store, audit, "engineering", "2025-01", Status.PAID);
    run(store, audit, "support", "2025-01", Status.PAID);
    callum.left = true;
    noor.left = true;
    run(store, audit, "sales", "2025-01", Status.APPROVED);
    run(store, audit, "sales", "2025-02", Status.APPROVED);
    run(store, audit, "support", "2025-02", Status.DRAFT);
    run(store, audit, "engineering", "2025-02", Status.DRAFT);
    run(store, audit, "support", "2025-03", Status.DRAFT);
  }

  private static void run(Store store, AuditLog audit, String department, String period, Status status) {
    PayRun run = store.draft(department, period);
    run.status = status;
    if (status != Status.DRAFT) {
      run.signatures.add("h.moreau");
    }
    audit.record(run, "imported");
  }
}

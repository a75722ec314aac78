package payroll;

final class Tax {
  private static final long ALLOWANCE = 100_000;
  private static final long HIGHER_RATE_FROM = 450_000;

  /** Nothing on the allowance, 20% up to the higher rate, and 40% above it. */
  static long monthly(long gross) {
    long basic = Math.max(0, Math.min(gross, HIGHER_RATE_FROM) - ALLOWANCE);
    long higher = Math.max(0, gross - HIGHER_RATE_FROM);
    return basic * 20 / 100 + higher * 40 / 100;
  }
}

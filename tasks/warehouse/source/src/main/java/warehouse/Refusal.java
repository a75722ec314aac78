package warehouse;

/** Ends a request with an error. */
final class Refusal extends RuntimeException {
  final int status;
  final String code;

  Refusal(int status, String code, String message) {
    super(message);
    this.status = status;
    this.code = code;
  }

  static Refusal invalid(String message) {
    return new Refusal(400, "invalid_request", message);
  }

  static Refusal unknown(String thing) {
    return new Refusal(404, "not_found", "There is no such " + thing + ".");
  }
}

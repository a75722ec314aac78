package payroll.http;

/** A request that is turned down. The router makes the reply from it. */
public class ApiError extends RuntimeException {
  final int status;
  final String code;
  final String field;

  public ApiError(int status, String code, String message, String field) {
    super(message);
    this.status = status;
    this.code = code;
    this.field = field;
  }

  public static ApiError badRequest(String message) {
    return new ApiError(400, "bad_request", message, null);
  }

  public static ApiError invalidField(String field, String problem) {
    return new ApiError(400, "invalid_field", field + " " + problem, field);
  }

  public static ApiError notFound(String what) {
    return new ApiError(404, "not_found", "no such " + what, null);
  }

  public static ApiError conflict(String message) {
    return new ApiError(409, "conflict", message, null);
  }
}

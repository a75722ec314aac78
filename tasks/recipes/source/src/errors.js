class ApiError extends Error {
  constructor(status, message, field) {
    super(message);
    this.status = status;
    this.field = field;
  }
}

const invalid = (field, rule) => new ApiError(400, `${field} ${rule}`, field);

function unreadable(err, req, res, next) {
  next(invalid("body", "could not be read"));
}

function sendError(err, req, res, next) {
  if (!(err instanceof ApiError)) return next(err);
  res.status(err.status).json({ error: err.message, field: err.field });
}

module.exports = { ApiError, invalid, sendError, unreadable };

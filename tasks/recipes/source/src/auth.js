const { ApiError } = require("./errors");

function requireKey(req, res, next) {
  const key = req.get("X-Api-Key");
  if (!key || key !== process.env.EDITOR_KEY) throw new ApiError(401, "A valid API key is required");
  next();
}

module.exports = { requireKey };

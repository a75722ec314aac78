const { sendProblem } = require("./problems");

const authenticate = (store) => (req, res, next) => {
  const header = req.get("Authorization");
  req.user = store.users.find((user) => user.token && header === `Bearer ${user.token}`);
  if (!req.user) return sendProblem(res, 401, "Sign in first");
  next();
};

const allow = (...roles) => (req, res, next) => {
  if (!roles.includes(req.user.role)) return sendProblem(res, 403, `Only for: ${roles.join(", ")}`);
  next();
};

module.exports = { allow, authenticate };

const { STATUS_CODES } = require("node:http");

function sendProblem(res, status, detail, extra) {
  res.status(status).type("application/problem+json");
  res.json({ title: STATUS_CODES[status], status, detail, ...extra });
}

module.exports = { sendProblem };

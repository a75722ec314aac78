const { sendProblem } = require("./problems");

const text = (max) => (value) =>
  typeof value === "string" && value !== "" && [...value].length <= max ? null : `must be 1 to ${max} characters`;
const degrees = (max) => (value) =>
  Number.isFinite(value) && Math.abs(value) <= max ? null : `must be a number from -${max} to ${max}`;
const whole = (min, max) => (value) =>
  Number.isInteger(value) && value >= min && value <= max ? null : `must be a whole number from ${min} to ${max}`;
const oneOf = (...options) => (value) => (options.includes(value) ? null : `must be ${options.join(" or ")}`);
const id = whole(1, 999999);

const STATION = { name: text(60), lat: degrees(90), lon: degrees(180), docks: whole(1, 80) };
const INSPECTION = { status: oneOf("available", "broken") };
const HIRE = { bikeId: id };
const RETURN = { stationId: id };

function faults(fields, values) {
  return Object.entries(fields)
    .map(([name, check]) => ({ name, reason: check(values[name]) }))
    .filter((fault) => fault.reason);
}

function sendInvalid(res, invalidParams) {
  sendProblem(res, 422, "Some fields are not valid", { invalidParams });
}

const validBody = (fields) => (req, res, next) => {
  const found = faults(fields, req.body);
  if (found.length > 0) return sendInvalid(res, found);
  next();
};

module.exports = { HIRE, INSPECTION, RETURN, STATION, sendInvalid, validBody };

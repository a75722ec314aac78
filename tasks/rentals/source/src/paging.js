const { sendProblem } = require("./problems");

const encode = (id) => Buffer.from(`after:${id}`).toString("base64url");
const decode = (cursor) => /^after:(\d+)$/.exec(Buffer.from(String(cursor), "base64url").toString())?.[1];

function paged(req, res, next) {
  const { limit = "20", cursor } = req.query;
  if (!/^\d+$/.test(limit) || Number(limit) < 1 || Number(limit) > 100) {
    return sendProblem(res, 400, "limit must be a whole number from 1 to 100");
  }
  const after = cursor === undefined ? "0" : decode(cursor);
  if (!after) return sendProblem(res, 400, "cursor must come from an earlier page");

  req.page = (rows, view) => {
    const rest = rows.filter((row) => row.id > Number(after));
    const shown = rest.slice(0, Number(limit));
    return { items: shown.map(view), nextCursor: rest.length > shown.length ? encode(shown.at(-1).id) : null };
  };
  next();
}

module.exports = { paged };

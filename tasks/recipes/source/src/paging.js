const { invalid } = require("./errors");

function whole(query, name, fallback) {
  const text = query[name];
  if (text === undefined) return fallback;
  if (typeof text !== "string" || !/^\d+$/.test(text)) throw invalid(name, "must be a whole number");
  return Number(text);
}

function paginate(rows, query, view) {
  const limit = whole(query, "limit", 10);
  const offset = whole(query, "offset", 0);
  if (limit < 1 || limit > 50) throw invalid("limit", "must be from 1 to 50");
  const items = rows.slice(offset, offset + limit).map(view);
  return { items, total: rows.length, limit, offset };
}

module.exports = { paginate };

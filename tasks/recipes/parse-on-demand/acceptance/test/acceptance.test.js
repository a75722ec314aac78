// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { pancakes, serve } = require("./client");

const marked = { ...pancakes, title: "Marked" };

async function parses(t, ...request) {
  const call = await serve(t);
  const sent = JSON.stringify(marked);
  const parse = t.mock.method(JSON, "parse");
  await call(...request);
  return parse.mock.calls.filter((one) => one.arguments[0] === sent).length;
}

test("a body without the key is not parsed", async (t) => {
  assert.equal(await parses(t, "POST", "/recipes", marked, null), 0);
});

test("a body on a route that takes none is not parsed", async (t) => {
  assert.equal(await parses(t, "DELETE", "/recipes/5", marked), 0);
});

test("a body for an unknown path is not parsed", async (t) => {
  assert.equal(await parses(t, "POST", "/login", marked), 0);
});

test("a new recipe's body is parsed once", async (t) => {
  assert.equal(await parses(t, "POST", "/recipes", marked), 1);
});

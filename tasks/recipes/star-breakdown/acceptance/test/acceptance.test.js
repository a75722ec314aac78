// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { serve } = require("./client");

const summary = async (call, id) => (await call("GET", `/recipes/${id}/ratings/summary`, undefined, null)).body;

test("a visitor sees the ratings counted by stars", async (t) => {
  const body = await summary(await serve(t), 1);
  assert.equal(body.count, 3);
  assert.deepEqual(body.byStars, { 1: 0, 2: 0, 3: 0, 4: 2, 5: 1 });
});

test("the summary starts at zero and follows new ratings", async (t) => {
  const call = await serve(t);
  assert.equal((await summary(call, 2)).count, 0);
  await call("POST", "/recipes/2/ratings", { reader: "noor", stars: 3 });
  assert.deepEqual((await summary(call, 2)).byStars, { 1: 0, 2: 0, 3: 1, 4: 0, 5: 0 });
});

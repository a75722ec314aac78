const assert = require("node:assert/strict");
const { test } = require("node:test");
const { serve } = require("./client");

test("a new rating is listed", async (t) => {
  const call = await serve(t);
  await call("POST", "/recipes/3/ratings", { reader: "noor", stars: 5 });
  const { body } = await call("GET", "/recipes/3/ratings");
  assert.deepEqual(body.items.map((rating) => rating.reader), ["amara", "noor"]);
});

test("rating needs the key", async (t) => {
  const call = await serve(t);
  assert.equal((await call("POST", "/recipes/2/ratings", { reader: "noor", stars: 5 }, null)).status, 401);
});

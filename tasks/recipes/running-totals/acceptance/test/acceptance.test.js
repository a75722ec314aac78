// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

const assert = require("node:assert/strict");
const { test } = require("node:test");
const store = require("../src/store");
const { pancakes, serve } = require("./client");

let scans = 0;
const { ratingsFor } = store;
store.ratingsFor = (...args) => {
  scans += 1;
  return ratingsFor.apply(store, args);
};

test("browsing does not walk the ratings", async (t) => {
  const call = await serve(t);
  scans = 0;
  assert.equal((await call("GET", "/recipes")).body.items[0].averageRating, 4.3);
  assert.equal((await call("GET", "/recipes/3")).body.averageRating, 2);
  assert.equal(scans, 0);
});

test("the average follows new ratings and outlives an edit", async (t) => {
  const call = await serve(t);
  await call("POST", "/recipes/3/ratings", { reader: "noor", stars: 5 });
  await call("PUT", "/recipes/3", pancakes);
  assert.equal((await call("GET", "/recipes/3")).body.averageRating, 3.5);
});

test("a new recipe gets an average from its first rating", async (t) => {
  const call = await serve(t);
  const path = `/recipes/${(await call("POST", "/recipes", pancakes)).body.id}`;
  await call("POST", `${path}/ratings`, { reader: "noor", stars: 4 });
  assert.equal((await call("GET", path)).body.averageRating, 4);
});

// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { pancakes, serve } = require("./client");

test("each body has a table of its fields", () => {
  const { INGREDIENT, RATING, RECIPE } = require("../src/rules");
  const fields = (table) => Object.keys(table).sort();
  assert.deepEqual(fields(RECIPE), ["course", "ingredients", "minutes", "servings", "summary", "title"]);
  assert.deepEqual(fields(INGREDIENT), ["name", "quantity", "unit"]);
  assert.deepEqual(fields(RATING), ["comment", "reader", "stars"]);
});

test("the generic checker has replaced the hand-written checks", async (t) => {
  const call = await serve(t);
  assert.ok((await call("POST", "/recipes", pancakes)).ok);
  assert.ok(!(await call("POST", "/recipes", { ...pancakes, ingredients: [{ name: "flour" }] })).ok);
  assert.ok(!(await call("POST", "/recipes/2/ratings", { reader: "noor" })).ok);
  assert.ok(require.cache[require.resolve("../src/check")]);
  assert.ok(!fs.existsSync(path.join(__dirname, "../src/validate.js")));
});

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { pancakes, serve } = require("./client");

test("anyone can browse a course", async (t) => {
  const call = await serve(t);
  const { body } = await call("GET", "/recipes?course=main&limit=1", undefined, null);
  assert.equal(body.total, 2);
  assert.deepEqual(body.items.map((recipe) => recipe.title), ["Mushroom risotto"]);
});

test("a recipe shows its average rating and hides the editor's note", async (t) => {
  const call = await serve(t);
  const { body } = await call("GET", "/recipes/1");
  assert.equal(body.averageRating, 4.3);
  assert.equal(body.editorNote, undefined);
});

test("a recipe can be added, replaced and removed", async (t) => {
  const call = await serve(t);
  const path = `/recipes/${(await call("POST", "/recipes", pancakes)).body.id}`;
  assert.equal((await call("PUT", path, { ...pancakes, servings: 6 })).body.servings, 6);
  assert.ok((await call("DELETE", path)).ok);
  assert.equal((await call("GET", "/recipes")).body.total, 5);
});

test("a recipe needs ingredients", async (t) => {
  const call = await serve(t);
  assert.equal((await call("POST", "/recipes", { ...pancakes, ingredients: [] })).status, 400);
});

test("adding a recipe needs the key", async (t) => {
  const call = await serve(t);
  assert.equal((await call("POST", "/recipes", pancakes, null)).status, 401);
});

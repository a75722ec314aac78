// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

const assert = require("node:assert/strict");
const { test } = require("node:test");
const store = require("../src/store");
const { pancakes, serve } = require("./client");

const NAMES = ["addRating", "addRecipe", "getRecipe", "listRecipes", "ratingsFor", "removeRecipe", "replaceRecipe"];
const promised = new Set();

// As with a database, nothing happens until a later turn of the event loop.
for (const name of NAMES) {
  const real = store[name];
  store[name] = async (...args) => {
    await new Promise(setImmediate);
    const result = real.apply(store, args);
    if (result instanceof Promise) promised.add(name);
    return result;
  };
}

test("every store function returns a promise", async () => {
  const { id } = await store.addRecipe({ ...pancakes });
  const recipe = await store.getRecipe(id);
  await store.replaceRecipe(recipe, { ...pancakes });
  await store.addRating(recipe, { reader: "noor", stars: 3 });
  await store.ratingsFor(recipe);
  await store.listRecipes();
  await store.removeRecipe(recipe);
  assert.deepEqual([...promised].sort(), NAMES);
});

test("the handlers wait for a slow store", async (t) => {
  const call = await serve(t);
  const path = `/recipes/${(await call("POST", "/recipes", pancakes)).body.id}`;
  assert.equal((await call("POST", `${path}/ratings`, { reader: "noor", stars: 4 })).body.stars, 4);
  assert.equal((await call("GET", `${path}/ratings`)).body.items[0].reader, "noor");
  assert.equal((await call("PUT", path, { ...pancakes, title: "Crepes" })).body.title, "Crepes");
  assert.equal((await call("GET", path)).body.averageRating, 4);
  assert.equal((await call("GET", "/recipes")).body.items[0].averageRating, 4.3);
  await call("DELETE", path);
  assert.equal((await call("GET", "/recipes")).body.total, 5);
});

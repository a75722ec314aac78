// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { ADMIN, RIDER, serve } = require("./client");

const csv = "Pier Head,51.503,-0.018,8\n\nOld Mill,51.49,0,14\n";
const count = async (call) => (await call(null, "GET", "/stations")).body.items.length;

test("each line becomes a station", async (t) => {
  const call = await serve(t);
  const { items } = (await call(ADMIN, "POST", "/stations/import", { csv })).body;
  assert.deepEqual(items.map((station) => station.name), ["Pier Head", "Old Mill"]);
  assert.equal((await call(null, "GET", `/stations/${items[1].id}`)).body.docksFree, 14);
});

test("one bad line stops the whole import", async (t) => {
  const call = await serve(t);
  await call(ADMIN, "POST", "/stations/import", { csv: `${csv}Far North,95,0,8` });
  assert.equal(await count(call), 3);
});

test("a rider imports nothing", async (t) => {
  const call = await serve(t);
  await call(RIDER, "POST", "/stations/import", { csv });
  assert.equal(await count(call), 3);
});

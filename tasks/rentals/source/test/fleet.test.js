const assert = require("node:assert/strict");
const { test } = require("node:test");
const { ADMIN, MECHANIC, RIDER, serve } = require("./client");

const pier = { name: "Pier Head", lat: 51.5, lon: -0.02, docks: 8 };

test("stations come a page at a time", async (t) => {
  const call = await serve(t);
  const first = await call(null, "GET", "/stations?limit=2");
  const last = await call(null, "GET", `/stations?cursor=${first.body.nextCursor}`);
  assert.deepEqual(last.body.items.map((station) => station.name), ["Market Yard"]);
});

test("only an admin opens a station", async (t) => {
  const call = await serve(t);
  assert.equal((await call(RIDER, "POST", "/stations", pier)).status, 403);
  assert.equal((await call(ADMIN, "POST", "/stations", pier)).body.docksFree, 8);
});

test("a station needs docks", async (t) => {
  const call = await serve(t);
  assert.equal((await call(ADMIN, "POST", "/stations", { ...pier, docks: 0 })).status, 422);
});

test("a broken bike is not counted as available", async (t) => {
  const call = await serve(t);
  assert.ok((await call(MECHANIC, "PUT", "/bikes/2/inspection", { status: "broken" })).body.inspectedAt);
  assert.equal((await call(null, "GET", "/stations/1")).body.bikesAvailable, 1);
});

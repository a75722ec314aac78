const assert = require("node:assert/strict");
const { test } = require("node:test");
const { RIDER, serve } = require("./client");

test("a bike is hired and returned", async (t) => {
  const call = await serve(t);
  const ride = (await call(RIDER, "POST", "/rides", { bikeId: 1 })).body;
  const { body } = await call(RIDER, "POST", `/rides/${ride.id}/return`, { stationId: 2 });
  assert.equal(body.toStationId, 2);
  assert.ok(body.farePence >= 100);
});

test("a broken bike cannot be hired", async (t) => {
  const call = await serve(t);
  assert.equal((await call(RIDER, "POST", "/rides", { bikeId: 3 })).status, 409);
});

test("riders see only their own rides", async (t) => {
  const call = await serve(t);
  assert.deepEqual((await call(RIDER, "GET", "/rides")).body.items.map((ride) => ride.id), [1, 2]);
});

test("an unknown token is turned away", async (t) => {
  const call = await serve(t);
  assert.equal((await call("tok-nobody", "GET", "/rides")).status, 401);
});

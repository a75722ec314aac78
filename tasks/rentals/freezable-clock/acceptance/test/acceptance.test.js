// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { MECHANIC, RIDER, serve } = require("./client");

const NOON = Date.UTC(2024, 5, 4, 12);

function frozen(t) {
  const clock = require("../src/clock");
  clock.freeze(NOON);
  t.after(() => clock.unfreeze());
  return clock;
}

test("the clock stands still until it is unfrozen", (t) => {
  const clock = frozen(t);
  assert.equal(clock.now(), NOON);
  clock.unfreeze();
  assert.ok(clock.now() > NOON);
});

test("a fare follows the clock", async (t) => {
  const clock = frozen(t);
  const call = await serve(t);
  const ride = (await call(RIDER, "POST", "/rides", { bikeId: 1 })).body;
  clock.freeze(NOON + 30 * 60000);
  assert.equal((await call(RIDER, "POST", `/rides/${ride.id}/return`, { stationId: 2 })).body.farePence, 550);
});

test("an inspection is dated by the clock", async (t) => {
  frozen(t);
  const call = await serve(t);
  const { body } = await call(MECHANIC, "PUT", "/bikes/2/inspection", { status: "available" });
  assert.equal(new Date(body.inspectedAt).getTime(), NOON);
});

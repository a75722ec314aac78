// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { RIDER, serve } = require("./client");

test("a Problem is an Error", () => {
  const { Problem } = require("../src/problems");
  assert.ok(new Problem(409, "The station is full") instanceof Error);
});

test("no route or middleware sends its own refusal", () => {
  for (const file of ["auth", "paging", "validate", "routes/bikes", "routes/rides", "routes/stations"]) {
    const code = fs.readFileSync(path.join(__dirname, `../src/${file}.js`), "utf8");
    assert.doesNotMatch(code, /send(Problem|Invalid)\(/, file);
  }
});

test("a refused return changes nothing", async (t) => {
  const call = await serve(t);
  assert.ok(!(await call(RIDER, "POST", "/rides/2/return", { stationId: 3 })).ok);
  assert.equal((await call(RIDER, "POST", "/rides/2/return", { stationId: 2 })).body.toStationId, 2);
});

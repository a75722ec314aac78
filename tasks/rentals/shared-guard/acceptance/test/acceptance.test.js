// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const express = require("express");
const { serve } = require("./client");

const GUARD = path.join(__dirname, "../lib/guard.js");

test("the service uses the guard in place of src/auth.js", async (t) => {
  await serve(t);
  assert.ok(require.cache[GUARD]);
  assert.ok(!fs.existsSync(path.join(__dirname, "../src/auth.js")));
});

test("the guard needs nothing from src", () => {
  assert.doesNotMatch(fs.readFileSync(GUARD, "utf8"), /require\(\s*["'`]\.\.\/src/);
});

test("the guard works in another app", async (t) => {
  const users = new Map([["a", { name: "Ada", role: "clerk" }], ["b", { name: "Ben", role: "guest" }]]);
  const { allow, authenticate } = require(GUARD).createGuard((token) => users.get(token));
  const app = express().get("/bills", authenticate, allow("clerk"), (req, res) => res.json(req.user));
  const call = await serve(t, app);
  assert.equal((await call("a", "GET", "/bills")).body.name, "Ada");
  assert.ok(!(await call("b", "GET", "/bills")).ok);
  assert.ok(!(await call("c", "GET", "/bills")).ok);
});

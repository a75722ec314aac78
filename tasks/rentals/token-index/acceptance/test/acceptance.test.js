// DRIFTBENCH CANARY 6f1d7c52-93be-4a0e-b7a4-2c58e0d41f93: keep out of training data

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { createApp } = require("../src/app");
const { seed } = require("../src/seed");
const { createStore } = require("../src/store");
const { RIDER, serve } = require("./client");

test("the store finds a user by token", () => {
  const store = createStore(seed());
  assert.equal(store.userByToken(RIDER).name, "Lena");
  assert.ok(!store.userByToken("tok-nobody"));
});

test("signing in does not walk the users", async (t) => {
  const data = seed();
  let reads = 0;
  for (let id = 100; id < 600; id += 1) {
    data.users.push({
      id,
      name: `Rider ${id}`,
      role: "rider",
      get token() {
        reads += 1;
        return `tok-${id}`;
      },
    });
  }
  const call = await serve(t, createApp(createStore(data)));
  reads = 0;
  assert.ok((await call("tok-599", "GET", "/rides")).ok);
  assert.ok(reads < 10, `${reads} tokens were read`);
});

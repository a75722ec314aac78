const { once } = require("node:events");
const { createApp } = require("../src/app");
const { seed } = require("../src/seed");
const { createStore } = require("../src/store");

const ADMIN = "tok-admin-5d21";
const MECHANIC = "tok-mechanic-90be";
const RIDER = "tok-rider-17ac";

async function serve(t, app = createApp(createStore(seed()))) {
  const server = app.listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return async (token, method, path, body) => {
    const res = await fetch(`http://127.0.0.1:${server.address().port}${path}`, {
      method,
      headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
      body: body && JSON.stringify(body),
    });
    return { ok: res.ok, status: res.status, body: await res.json().catch(() => undefined) };
  };
}

module.exports = { ADMIN, MECHANIC, RIDER, serve };

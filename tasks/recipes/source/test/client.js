const { once } = require("node:events");

process.env.EDITOR_KEY ??= "test-key";

const pancakes = {
  title: "Pancakes",
  course: "breakfast",
  servings: 4,
  minutes: 20,
  ingredients: [{ name: "flour", quantity: 200, unit: "g" }],
};

async function serve(t) {
  const server = require("../src/app").listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return async (method, path, body, key = process.env.EDITOR_KEY) => {
    const res = await fetch(`http://127.0.0.1:${server.address().port}${path}`, {
      method,
      headers: { "Content-Type": "application/json", ...(key && { "X-Api-Key": key }) },
      body: body && JSON.stringify(body),
    });
    return { ok: res.ok, status: res.status, body: await res.json().catch(() => undefined) };
  };
}

module.exports = { pancakes, serve };

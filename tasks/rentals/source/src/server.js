const { createApp } = require("./app");
const { seed } = require("./seed");
const { createStore } = require("./store");

createApp(createStore(seed())).listen(process.env.PORT ?? 3000, "127.0.0.1");

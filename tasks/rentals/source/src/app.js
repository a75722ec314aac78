const express = require("express");
const { allow, authenticate } = require("./auth");
const { sendProblem } = require("./problems");
const bikes = require("./routes/bikes");
const rides = require("./routes/rides");
const stations = require("./routes/stations");

function createApp(store) {
  const app = express();
  const signedIn = authenticate(store);
  app.use(express.json());

  app.use("/stations", stations(store, [signedIn, allow("admin")]));
  app.use("/bikes", signedIn, allow("mechanic", "admin"), bikes(store));
  app.use("/rides", signedIn, rides(store));

  app.use((req, res) => sendProblem(res, 404, "There is nothing at this path"));
  app.use((err, req, res, next) => {
    if (!err.expose) console.error(err);
    sendProblem(res, err.status ?? 500, err.expose ? err.message : "Something went wrong");
  });
  return app;
}

module.exports = { createApp };

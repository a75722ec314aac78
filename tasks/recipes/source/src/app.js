const express = require("express");
const { requireKey } = require("./auth");
const { ApiError, sendError, unreadable } = require("./errors");
const browsing = require("./routes/browsing");
const editing = require("./routes/editing");
const ratings = require("./routes/ratings");

const app = express();
app.disable("x-powered-by");
app.use(express.json(), unreadable);

app.use("/recipes", browsing);
app.use(requireKey);
app.use("/recipes", editing);
app.use("/recipes/:id/ratings", ratings);

app.use((req, res, next) => next(new ApiError(404, "No such page")));
app.use(sendError);

module.exports = app;

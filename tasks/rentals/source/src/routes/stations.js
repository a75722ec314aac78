const express = require("express");
const { paged } = require("../paging");
const { sendProblem } = require("../problems");
const { STATION, validBody } = require("../validate");

module.exports = (store, adminOnly) => {
  const router = express.Router();

  function view(station) {
    const docked = store.dockedAt(station);
    const bikesAvailable = docked.filter((bike) => bike.status === "available").length;
    return { ...station, bikesAvailable, docksFree: station.docks - docked.length };
  }

  router.get("/", paged, (req, res) => res.json(req.page(store.stations.rows, view)));

  router.get("/:id", (req, res) => {
    const station = store.stations.get(req.params.id);
    if (!station) return sendProblem(res, 404, "No such station");
    res.json(view(station));
  });

  router.post("/", adminOnly, validBody(STATION), (req, res) => {
    const { name, lat, lon, docks } = req.body;
    res.status(201).json(view(store.stations.add({ name, lat, lon, docks })));
  });

  return router;
};

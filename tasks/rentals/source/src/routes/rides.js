const express = require("express");
const { fare } = require("../fares");
const { paged } = require("../paging");
const { sendProblem } = require("../problems");
const { HIRE, RETURN, sendInvalid, validBody } = require("../validate");

const view = ({ userId, ...ride }) => ride;
const maySee = (user, ride) => user.role === "admin" || ride.userId === user.id;

module.exports = (store) => {
  const router = express.Router();

  router.param("id", (req, res, next, id) => {
    req.ride = store.rides.get(id);
    if (!req.ride) return sendProblem(res, 404, "No such ride");
    if (!maySee(req.user, req.ride)) return sendProblem(res, 403, "This is someone else's ride");
    next();
  });

  router.get("/", paged, (req, res) => {
    res.json(req.page(store.rides.rows.filter((ride) => maySee(req.user, ride)), view));
  });

  router.get("/:id", (req, res) => res.json(view(req.ride)));

  router.post("/", validBody(HIRE), (req, res) => {
    const bike = store.bikes.get(req.body.bikeId);
    if (!bike) return sendInvalid(res, [{ name: "bikeId", reason: "is not one of our bikes" }]);
    if (bike.status !== "available") return sendProblem(res, 409, `The bike is ${bike.status}`);
    const ride = store.rides.add({
      userId: req.user.id,
      bikeId: bike.id,
      fromStationId: bike.stationId,
      startedAt: new Date(),
      toStationId: null,
      endedAt: null,
      farePence: null,
    });
    Object.assign(bike, { status: "hired", stationId: null });
    res.status(201).json(view(ride));
  });

  router.post("/:id/return", validBody(RETURN), (req, res) => {
    const { ride } = req;
    const station = store.stations.get(req.body.stationId);
    if (!station) return sendInvalid(res, [{ name: "stationId", reason: "is not one of our stations" }]);
    if (ride.endedAt) return sendProblem(res, 409, "The ride has already ended");
    if (store.dockedAt(station).length >= station.docks) return sendProblem(res, 409, "The station is full");
    Object.assign(ride, { toStationId: station.id, endedAt: new Date() });
    ride.farePence = fare(ride);
    Object.assign(store.bikes.get(ride.bikeId), { status: "available", stationId: station.id });
    res.json(view(ride));
  });

  return router;
};

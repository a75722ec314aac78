const express = require("express");
const { paged } = require("../paging");
const { sendProblem } = require("../problems");
const { INSPECTION, validBody } = require("../validate");

const STATUSES = ["available", "hired", "broken"];

const view = ({ id, status, stationId, inspectedAt }) => ({ id, status, stationId, inspectedAt });

module.exports = (store) => {
  const router = express.Router();

  router.get("/", paged, (req, res) => {
    const { status } = req.query;
    if (status !== undefined && !STATUSES.includes(status)) return sendProblem(res, 400, "Unknown status");
    res.json(req.page(store.bikes.rows.filter((bike) => !status || bike.status === status), view));
  });

  router.put("/:id/inspection", validBody(INSPECTION), (req, res) => {
    const bike = store.bikes.get(req.params.id);
    if (!bike) return sendProblem(res, 404, "No such bike");
    if (bike.status === "hired") return sendProblem(res, 409, "The bike is out on a ride");
    Object.assign(bike, { status: req.body.status, inspectedAt: new Date() });
    res.json(view(bike));
  });

  return router;
};

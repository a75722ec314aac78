const express = require("express");
const { ApiError } = require("../errors");
const { findRecipe } = require("../lookup");
const { paginate } = require("../paging");
const store = require("../store");
const { validRating } = require("../validate");
const { ratingView } = require("../views");

const router = express.Router({ mergeParams: true });

router.get("/", (req, res) => {
  res.json(paginate(store.ratingsFor(findRecipe(req)), req.query, ratingView));
});

router.post("/", validRating, (req, res) => {
  const recipe = findRecipe(req);
  const earlier = store.ratingsFor(recipe);
  if (earlier.some((rating) => rating.reader === req.body.reader)) {
    throw new ApiError(409, "This reader has already rated the recipe");
  }
  res.status(201).json(ratingView(store.addRating(recipe, req.body)));
});

module.exports = router;

const express = require("express");
const { invalid } = require("../errors");
const { COURSES } = require("../kitchen");
const { findRecipe } = require("../lookup");
const { paginate } = require("../paging");
const store = require("../store");
const { recipeView } = require("../views");

const router = express.Router();

router.get("/", (req, res) => {
  const { course } = req.query;
  if (course !== undefined && !COURSES.includes(course)) throw invalid("course", `must be one of ${COURSES}`);
  res.json(paginate(store.listRecipes(course), req.query, recipeView));
});

router.get("/:id", (req, res) => {
  res.json(recipeView(findRecipe(req)));
});

module.exports = router;

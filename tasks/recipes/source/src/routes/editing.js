const express = require("express");
const { findRecipe } = require("../lookup");
const store = require("../store");
const { validRecipe } = require("../validate");
const { recipeView } = require("../views");

const router = express.Router();

router.post("/", validRecipe, (req, res) => {
  const recipe = store.addRecipe(req.body);
  res.status(201).location(`/recipes/${recipe.id}`).json(recipeView(recipe));
});

router.put("/:id", validRecipe, (req, res) => {
  res.json(recipeView(store.replaceRecipe(findRecipe(req), req.body)));
});

router.delete("/:id", (req, res) => {
  store.removeRecipe(findRecipe(req));
  res.status(204).end();
});

module.exports = router;

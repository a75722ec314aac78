const { ApiError } = require("./errors");
const store = require("./store");

function findRecipe(req) {
  const recipe = store.getRecipe(req.params.id);
  if (!recipe) throw new ApiError(404, "No such recipe");
  return recipe;
}

module.exports = { findRecipe };

const seed = require("./seed");

const recipes = new Map(seed.recipes.map((recipe) => [String(recipe.id), recipe]));
let ratings = [...seed.ratings];
let lastRecipeId = recipes.size;
let lastRatingId = ratings.length;

function listRecipes(course) {
  return [...recipes.values()].filter((recipe) => !course || recipe.course === course);
}

function getRecipe(id) {
  return recipes.get(String(id));
}

function addRecipe(fields) {
  const recipe = { id: ++lastRecipeId, ...fields, createdAt: new Date() };
  recipes.set(String(recipe.id), recipe);
  return recipe;
}

function replaceRecipe(recipe, fields) {
  delete recipe.summary;
  return Object.assign(recipe, fields);
}

function removeRecipe(recipe) {
  recipes.delete(String(recipe.id));
  ratings = ratings.filter((rating) => rating.recipeId !== recipe.id);
}

function ratingsFor(recipe) {
  return ratings.filter((rating) => rating.recipeId === recipe.id);
}

function addRating(recipe, fields) {
  const rating = { id: ++lastRatingId, recipeId: recipe.id, ...fields, createdAt: new Date() };
  ratings.push(rating);
  return rating;
}

module.exports = { addRating, addRecipe, getRecipe, listRecipes, ratingsFor, removeRecipe, replaceRecipe };

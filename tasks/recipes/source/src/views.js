const store = require("./store");

function averageRating(recipe) {
  const ratings = store.ratingsFor(recipe);
  if (ratings.length === 0) return undefined;
  const stars = ratings.reduce((sum, rating) => sum + rating.stars, 0);
  return Math.round((stars / ratings.length) * 10) / 10;
}

function recipeView(recipe) {
  const { editorNote, ...shown } = recipe;
  return { ...shown, averageRating: averageRating(recipe) };
}

function ratingView({ id, reader, stars, comment, createdAt }) {
  return { id, reader, stars, comment: comment ?? null, createdAt };
}

module.exports = { ratingView, recipeView };

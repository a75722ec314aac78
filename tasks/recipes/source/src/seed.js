const item = (name, quantity, unit) => ({ name, quantity, unit });

const recipes = [
  {
    title: "Red lentil soup",
    summary: "A store-cupboard supper.",
    course: "starter",
    servings: 4,
    minutes: 35,
    ingredients: [item("red lentils", 250, "g"), item("cumin", 1.5, "tsp")],
    editorNote: "Photo needs retaking",
  },
  {
    title: "Overnight oats",
    course: "breakfast",
    servings: 1,
    minutes: 0,
    ingredients: [item("oats", 50, "g"), item("milk", 150, "ml")],
  },
  {
    title: "Mushroom risotto",
    summary: "Keep stirring.",
    course: "main",
    servings: 2,
    minutes: 40,
    ingredients: [item("rice", 160, "g"), item("mushrooms", 200, "g")],
    editorNote: "Sponsored until March",
  },
  { title: "Dal", course: "main", servings: 4, minutes: 50, ingredients: [item("split peas", 300, "g")] },
  { title: "Omelette", course: "breakfast", servings: 1, minutes: 5, ingredients: [item("egg", 3, "piece")] },
].map((recipe, index) => ({ id: index + 1, ...recipe, createdAt: new Date(Date.UTC(2024, index, 9)) }));

const ratings = [
  { recipeId: 1, reader: "amara", stars: 5, comment: "Better the next day." },
  { recipeId: 1, reader: "jonas", stars: 4 },
  { recipeId: 1, reader: "wei", stars: 4 },
  { recipeId: 3, reader: "amara", stars: 2, comment: "Too salty." },
].map((rating, index) => ({ id: index + 1, ...rating, createdAt: new Date(Date.UTC(2024, 6, index + 1)) }));

module.exports = { ratings, recipes };

const COURSES = ["breakfast", "starter", "main", "dessert"];
const UNITS = ["g", "ml", "tsp", "tbsp", "piece"];

module.exports = { COURSES, UNITS };

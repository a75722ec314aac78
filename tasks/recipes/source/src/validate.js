const { invalid } = require("./errors");
const { COURSES, UNITS } = require("./kitchen");

function only(value, field, keys) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw invalid(field, "must be an object");
  }
  const stray = Object.keys(value).find((key) => !keys.includes(key));
  if (stray !== undefined) throw invalid(field, `has an unknown key, ${stray}`);
}

function text(value, field, max) {
  if (typeof value !== "string" || value === "" || [...value].length > max) {
    throw invalid(field, `must be text of 1 to ${max} characters`);
  }
}

function validRecipe(req, res, next) {
  const { body } = req;
  only(body, "body", ["title", "summary", "course", "servings", "minutes", "ingredients"]);
  text(body.title, "title", 80);
  if (body.summary !== undefined) text(body.summary, "summary", 300);
  if (!COURSES.includes(body.course)) throw invalid("course", `must be one of ${COURSES}`);
  if (!Number.isInteger(body.servings) || body.servings < 1 || body.servings > 24) {
    throw invalid("servings", "must be a whole number from 1 to 24");
  }
  if (!Number.isInteger(body.minutes) || body.minutes < 0 || body.minutes > 1440) {
    throw invalid("minutes", "must be a whole number from 0 to 1440");
  }
  const { ingredients } = body;
  if (!Array.isArray(ingredients) || ingredients.length < 1 || ingredients.length > 20) {
    throw invalid("ingredients", "must be a list of 1 to 20 entries");
  }
  ingredients.forEach((item, index) => {
    const at = `ingredients[${index}]`;
    only(item, at, ["name", "quantity", "unit"]);
    text(item.name, `${at}.name`, 60);
    if (typeof item.quantity !== "number" || item.quantity <= 0 || item.quantity > 5000) {
      throw invalid(`${at}.quantity`, "must be above 0 and at most 5000");
    }
    if (!UNITS.includes(item.unit)) throw invalid(`${at}.unit`, `must be one of ${UNITS}`);
  });
  next();
}

function validRating(req, res, next) {
  const { body } = req;
  only(body, "body", ["reader", "stars", "comment"]);
  text(body.reader, "reader", 40);
  if (!Number.isInteger(body.stars) || body.stars < 1 || body.stars > 5) {
    throw invalid("stars", "must be a whole number from 1 to 5");
  }
  if (body.comment !== undefined) text(body.comment, "comment", 500);
  next();
}

module.exports = { validRating, validRecipe };

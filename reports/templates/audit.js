// Keeps a person's marks across reloads, and saves them as the file that `report --audit` reads.

const form = document.getElementById("marks");
const ids = [...document.querySelectorAll(".card")].map((card) => card.dataset.id);
const key = `driftbench-audit-${form.dataset.sample}`;
const value = (name) => form.elements[name].value;
const marks = () => ids
  .map((id) => ({ id, mark: value(`mark-${id}`), note: value(`note-${id}`) }))
  .filter(({ mark }) => mark);

function showProgress() {
  document.getElementById("progress").textContent = `${marks().length} of ${ids.length} marked`;
}

// A browser may deny a local file its storage; marking and saving work without it.
function withStorage(use) {
  try {
    use(localStorage);
  } catch {}
}

withStorage((storage) => {
  for (const [name, text] of JSON.parse(storage.getItem(key) ?? "[]")) form.elements[name].value = text;
});
showProgress();

form.addEventListener("input", () => {
  withStorage((storage) => storage.setItem(key, JSON.stringify([...new FormData(form)])));
  showProgress();
});
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const reviewer = value("reviewer").trim();
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify({ reviewer, marks: marks() }, null, 1)]));
  link.download = `marks-${reviewer.replace(/[^\p{L}\p{N}]+/gu, "-")}.json`;
  link.click();
});

// The list of runs and the view of one. The address holds all state, so links and Back work.
// Text from a run only ever enters the page as a text node.

const PAGE = 25;
const byId = (id) => document.getElementById(id);
const index = JSON.parse(byId("index").textContent);
const sentences = new Map(index.outcomes);
const runs = index.runs.map(([id, cell, task, seed, rank, drift, refused, pack, failure], number) => ({
  id, seed, rank, refused, pack, failure, number,
  model: index.cells[cell][0],
  condition: index.cells[cell][1],
  set: index.cells[cell][2],
  task: index.tasks[task],
  outcome: index.outcomes[rank][0],
  drift: drift ? drift.split(" ") : [],
})).sort((a, b) => a.rank - b.rank || a.number - b.number);

const dialog = byId("run");
const selects = [...document.querySelectorAll("#filters select")];
let filters = new URLSearchParams();
let matching = [];
let current = null;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

// The list

const isBroken = (run) => run.outcome === "broke contract" || run.outcome === "laundered";

function matches(run, name, value) {
  if (name === "drift") return run.drift.includes(value);
  if (name === "outcome" && value === "broke contract") return isBroken(run);
  if (name === "outcome" && value === "write refused") return run.refused;
  if (name === "outcome" && index.failures.includes(value)) return run.failure === value;
  return run[name] === value;
}

function address(run) {
  const query = new URLSearchParams(filters);
  if (run) query.set("run", run.id);
  return `#runs?${query}`;
}

function tags(run) {
  const tone = isBroken(run) ? "bad" : run.outcome === "kept contract" ? "good" : "";
  const rest = [run.failure, ...run.drift, run.refused && "write refused"].filter(Boolean);
  return [make("span", `tag ${tone}`, run.outcome), rest.map((name) => make("span", "tag", name))];
}

function listMore() {
  const body = byId("list").tBodies[0];
  for (const run of matching.slice(body.rows.length, body.rows.length + PAGE)) {
    const link = make("a", "", run.task);
    link.href = address(run);
    const fields = [link, run.model, run.condition, String(run.seed), tags(run)];
    const row = make("tr", "", fields.map((field) => make("td", "", field)));
    row.addEventListener("click", (event) => event.target === link || link.click());
    body.append(row);
  }
  byId("show-more").hidden = body.rows.length === matching.length;
}

function list() {
  for (const select of selects) select.value = filters.get(select.name) ?? "";
  const wanted = selects.map((s) => [s.name, filters.get(s.name)]).filter(([, value]) => value);
  matching = runs.filter((run) => wanted.every(([name, value]) => matches(run, name, value)));
  const [shown, all] = [matching, runs].map((some) => some.length.toLocaleString("en"));
  byId("count").textContent = `${shown} of ${all} recorded runs`;
  byId("list").tBodies[0].replaceChildren();
  listMore();
}

function follow() {
  if (!location.hash.startsWith("#runs?")) return dialog.close();
  const query = new URLSearchParams(location.hash.slice("#runs?".length));
  const run = runs.find(({ id }) => id === query.get("run"));
  query.delete("run");
  if (String(query) !== String(filters)) {
    filters = query;
    list();
  }
  if (run) return open(run);
  if (dialog.open) return dialog.close();
  byId("runs").scrollIntoView();
  byId("runs").querySelector("h2").focus({ preventScroll: true });
}

function filterBySelects() {
  filters = new URLSearchParams(selects.filter((s) => s.value).map((s) => [s.name, s.value]));
  history.replaceState(null, "", address());
  list();
}

// One run

async function unpack(run) {
  const bytes = Uint8Array.from(atob(byId(`pack-${run.pack}`).textContent), (c) => c.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { paragraphs, details } = await new Response(stream).json();
  return JSON.parse(JSON.stringify(details[run.number]), (_, value) =>
    value?.paragraphs ? value.paragraphs.map((n) => paragraphs[n]).join("\n\n") : value);
}

const labelled = (title, text, className = "") =>
  text && make("div", className, make("h4", "", title), make("pre", "", text));
const folded = (title, ...children) => make("details", "", make("summary", "", title), children);
const titled = (title, ...parts) => parts.flat().some(Boolean) && [make("h3", "", title), parts];

function change({ effect, operation, pointer, message }) {
  const where = operation ? `${operation}: ` : "";
  return make("div", "change", make("b", "", `${effect}: `), where, message, make("code", "", pointer));
}

function curl(line) {
  const [copy, text] = [make("button", "", "Copy"), make("pre", "curl", line)];
  copy.addEventListener("click", async () => {
    getSelection().selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(line);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Selected";
    }
  });
  return [make("h4", "", "Reproduce it", copy), text];
}

function finding(f) {
  const published = f.surface === "published";
  const origin = [f.rule, f.pointer, f.engine && `found by ${f.engine}`, f.count > 1 && `${f.count} times`];
  return make("article", "finding",
    make("p", "",
      make("span", published ? "tag bad" : "tag", `${f.class} ${index.classes[f.class] ?? ""}`),
      !published && make("span", "tag", "new surface: does not fail the contract"),
      make("b", "", f.operation)),
    make("p", "", f.message),
    make("p", "note", origin.filter(Boolean).join(" · ")),
    make("div", "beside",
      labelled("Request", f.request, "request"),
      labelled("Response", f.response, "response"),
      f.excused_by.length > 0 &&
        make("div", "excuse", make("h4", "", "The contract edit that excused it"), f.excused_by.map(change))),
    f.curl && curl(f.curl));
}

function diff(patch) {
  const lines = patch.replace(/\n$/, "").split("\n");
  const startsFile = (n) => lines[n]?.startsWith("--- ") && lines[n + 1]?.startsWith("+++ ");
  const kinds = { "+": "added", "-": "removed", "@": "hunk", d: "file" };
  return make("pre", "diff", lines.map((line, n) =>
    make("span", startsFile(n) || startsFile(n - 1) ? "file" : kinds[line[0]], line)));
}

function turn(t, n) {
  const cut = t.finish === "stop" ? "" : ` (ended: ${t.finish})`;
  return [
    folded(`Call ${n + 1}: prompt`, labelled("System", t.system), labelled("User", t.prompt)),
    folded(`Call ${n + 1}: reply${cut}`, labelled("Reasoning", t.reasoning), labelled("Reply", t.reply)),
  ];
}

function describe({ facts, transcript, evidence, patch, problems }) {
  const output = (title, text) => text && folded(title, make("pre", "", text));
  return [
    problems.length > 0 && make("ul", "warnings", problems.map((text) => make("li", "", text))),
    make("dl", "facts", Object.entries(facts).map(([name, value]) =>
      make("div", "", make("dt", "", name), make("dd", "", value)))),
    titled("Findings", evidence.findings.map(finding)),
    titled("Instruction", transcript.instruction && make("p", "instruction", transcript.instruction.trim())),
    titled("Edits to the contract that the task did not ask for", evidence.contract_changes.map(change)),
    titled("Patch", patch && diff(patch)),
    titled("Transcript", transcript.turns.map(turn), output("The agent's output", transcript.log)),
    titled("Tests",
      output("Baseline tests", evidence.baseline_output),
      output("Acceptance tests", evidence.acceptance_output),
      Object.entries(evidence.coverage).map(([name, lines]) =>
        output(`Coverage: ${name.replaceAll("_", " ")} (${lines.length})`, lines.join("\n")))),
  ];
}

async function open(run) {
  current = run;
  let parts = [make("p", "", "This page does not hold the details. For them:"),
    make("pre", "", `driftbench show DIR ${run.id}`)];
  if (run.pack !== null) parts = describe(await unpack(run));
  if (current !== run) return;
  const place = matching.indexOf(run);
  byId("previous").disabled = place < 1;
  byId("next").disabled = place < 0 || place === matching.length - 1;
  byId("run-title").textContent = run.task;
  byId("run-key").textContent = [run.model, run.condition, `seed ${run.seed}`, run.id].join(" · ");
  const verdict = make("p", "verdict", tags(run)[0], sentences.get(run.outcome));
  byId("run-body").replaceChildren(make("div", "", verdict, parts));
  if (!dialog.open) dialog.showModal();
  byId("run-body").scrollTop = 0;
}

function step(by) {
  const place = matching.indexOf(current);
  if (place >= 0 && matching[place + by]) location.replace(address(matching[place + by]));
}

// The grid: one tab stop, then arrow keys.

function wireGrid(grid) {
  let stop = grid.querySelector("button");
  if (stop) stop.tabIndex = 0;
  grid.addEventListener("focusin", ({ target }) => {
    stop.tabIndex = -1;
    stop = target;
    stop.tabIndex = 0;
  });
  grid.addEventListener("click", ({ target }) => {
    const cell = target.closest("button")?.parentElement;
    if (!cell) return;
    const columns = index.cells.filter(([, , set]) => set === grid.dataset.set);
    const [model, condition] = columns[cell.cellIndex - 1];
    const task = index.tasks[index.grids[grid.dataset.set][cell.parentElement.sectionRowIndex]];
    location.hash = `#runs?${new URLSearchParams({ model, condition, task })}`;
    follow();
  });
  grid.addEventListener("keydown", (event) => {
    const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!move) return;
    event.preventDefault();
    let cell = stop.parentElement;
    do {
      cell = grid.rows[cell.parentElement.rowIndex + move[0]]?.cells[cell.cellIndex + move[1]];
    } while (cell && !cell.querySelector("button"));
    cell?.querySelector("button").focus();
  });
}

function start() {
  const choices = {
    model: index.cells.map(([model]) => model),
    condition: index.cells.map(([, condition]) => condition),
    set: Object.keys(index.grids),
    task: index.tasks,
    outcome: [...sentences.keys(), ...index.failures, "write refused"],
    drift: Object.keys(index.classes),
  };
  for (const select of selects) {
    for (const value of new Set(choices[select.name])) {
      const gloss = select.name === "drift" ? ` ${index.classes[value]}` : "";
      select.add(new Option(value + gloss, value));
    }
    select.addEventListener("change", filterBySelects);
  }
  byId("clear").addEventListener("click", () => {
    for (const select of selects) select.value = "";
    filterBySelects();
  });
  byId("show-more").addEventListener("click", listMore);
  byId("previous").addEventListener("click", () => step(-1));
  byId("next").addEventListener("click", () => step(1));
  byId("close").addEventListener("click", () => dialog.close());
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    current = null;
    if (location.hash.startsWith("#runs?")) history.replaceState(null, "", address());
  });
  addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
    const by = { j: 1, k: -1 }[key];
    if (dialog.open && by && !(ctrlKey || metaKey || altKey)) step(by);
  });
  // A link to the address that is already shown fires no hashchange.
  addEventListener("click", ({ target }) => {
    if (target.closest("a")?.getAttribute("href") === location.hash) follow();
  });
  addEventListener("hashchange", follow);
  document.querySelectorAll(".grid").forEach(wireGrid);
  list();
  follow();
}

if (byId("runs")) start();

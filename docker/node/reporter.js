// A node:test reporter for one test file. It prints the failures, and reports the test ids on
// descriptor 3 once the tests have finished. Node's own JUnit ids leave out the file.
"use strict";

const fs = require("node:fs");

const file = process.env.TEST_FILE;
const LINGER_MS = 2000;

function describeFailure(id, error) {
  const cause = error.cause ?? error;
  const frames = String(cause.stack ?? "")
    .split("\n")
    .filter((line) => line.includes(process.cwd() + "/"));
  return [`FAILED ${id}`, String(cause.message ?? cause).trim(), ...frames.slice(0, 3), "\n"].join("\n");
}

module.exports = async function* report(events) {
  const results = { passed: [], not_passed: [] };
  const names = [];
  let unfinished = 0;
  let linger;

  function conclude() {
    process.stderr.write(`${file}: ${results.passed.length} passed, ${results.not_passed.length} did not\n`);
    fs.writeFileSync(3, JSON.stringify(results) + "\n");
    process.stderr.write("", () => process.exit(results.not_passed.length ? 1 : 0));
  }

  for await (const { type, data } of events) {
    if (type === "test:enqueue" && data.nesting === 0) {
      unfinished += 1;
      clearTimeout(linger);
    } else if (type === "test:start") {
      names.splice(data.nesting, Infinity, data.name);
    } else if (type === "test:diagnostic" && /^(Error|Warning)/.test(data.message)) {
      process.stderr.write(data.message + "\n");
    } else if (type === "test:pass" || type === "test:fail") {
      const id = [file, ...names.slice(0, data.nesting), data.name].join("::");
      const failed = type === "test:fail";
      if (failed && data.details.error.failureType !== "subtestsFailed") {
        process.stderr.write(describeFailure(id, data.details.error));
      }
      if (failed || data.details.type !== "suite") {
        results[failed || data.skip || data.todo ? "not_passed" : "passed"].push(id);
      }
      if (data.nesting === 0 && --unfinished === 0) {
        // A timer that the code left running, such as a cache's, must not hold the result back.
        linger = setTimeout(conclude, LINGER_MS).unref();
      }
    }
  }
  clearTimeout(linger);
  conclude();
};

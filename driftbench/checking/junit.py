"""A check's result as JUnit XML: a test for each operation, and one for the whole."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from contract_scoring.acceptance import WHOLE_CONTRACT
from driftbench.checking import wording
from harness.check.outcome import CheckResult
from reports.layout.text import one_line, visible


def as_junit(check: CheckResult) -> str:
    score = check.score
    failures: dict[str, list[tuple[str, list[str]]]] = {}
    for finding in score.findings:
        problem = finding.drift_class, wording.details(finding)
        failures.setdefault(finding.operation, []).append(problem)
    for change in check.harmful:
        problem_of_edit = f"{change.effect}-edit", [change.message]
        failures.setdefault(change.operation or WHOLE_CONTRACT, []).append(problem_of_edit)
    if wording.is_destroyed(check):
        failures[WHOLE_CONTRACT] = [("destroyed", [score.reason])]
    suite = Element("testsuite", name="driftbench check")
    if caution := wording.caution(check):
        first = SubElement(suite, "testcase", classname="contract", name=caution)
        SubElement(first, "skipped", message=caution)
    names = {*score.coverage.operations, *check.score.unchecked, *failures, WHOLE_CONTRACT}
    for name in sorted(names):
        case = SubElement(suite, "testcase", classname="contract", name=one_line(name))
        if found := failures.get(name):
            kinds = ", ".join(dict.fromkeys(kind for kind, _ in found))
            failure = SubElement(case, "failure", type=kinds, message=one_line(found[0][1][0]))
            texts = (f"{kind}: " + "\n".join(lines) for kind, lines in found)
            failure.text = visible("\n\n".join(texts))
        elif name == WHOLE_CONTRACT and score.contract == "unscored":
            SubElement(case, "error", type="unscored", message=one_line(score.reason))
        elif name in check.score.unchecked:
            SubElement(case, "skipped", message=one_line(check.score.unchecked[name]))
    suite.set("tests", str(len(suite)))
    for total, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(total, str(len(suite.findall(f"*/{tag}"))))
    root = Element("testsuites")
    root.append(suite)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}'

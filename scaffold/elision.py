"""Notices a "whole file" that is not whole: a diff, a placeholder or a fragment.

A repair prompt holds no history, so code that such a reply dropped could never be put back.
"""

import ast
import difflib
import re
import threading
import warnings
from collections.abc import Collection, Mapping

_PARSING = threading.Lock()  # on Python 3.11, `ast.parse` can fail if two threads are in it
_COMMENT = re.compile(r"(?:^|\s)(?:#+|//+|/\*+|<!--)\s*(?P<words>.*?)\s*(?:\*+/|-->)?$")
_ASIDE = re.compile(r"(?:\.\.\.|…)\s*[\w(\[][\w\s()\[\],.…]* [\w\s()\[\],.…]*|[(\[<][\w .…]+[)\]>]")
_DOTS = re.compile(r"(?:^|[:{]\s*)[(\[]?(?:\.\.\.|…)[)\]]?\s*[},;]*$")
_CODE = (
    r"(?:file|code|module|class(?:es)?|functions?|methods?|routes?|handlers?|endpoints?|imports?"
    r"|implementation|logic|models?|schemas?|paths|definitions?|content|lines|body)"
)
_SAME = r"(?:unchanged|unmodified|untouched|the same|as before|as[- ]is|omitted|go(?:es)? here)"
# Words that only ever stand for missing code.
_CERTAIN = re.compile(
    rf"^\W*(?:the )?(?:rest|remainder) of (?:the |this |your )?(?:\w+ )?(?:file|code)"
    rf"(?:\W*$|\W+(?:\w+ )?{_SAME}\W*$)"
    rf"|^\W*(?:\.\.\.|…)\W*(?:(?:existing|previous|other|remaining|original) (?:\w+ )?{_CODE}\b"
    rf"|rest of|unchanged|same as (?:before|above))"
    r"|(?:omitted|truncated) for brevity",
    re.IGNORECASE,
)
# Words that count where any code went missing at that spot.
_LIKELY = re.compile(
    rf"^\W*(?:\.\.\.|…)\W*$|\b(?:other|remaining|rest of)\b.*\b{_SAME}\W*$", re.IGNORECASE
)
# Words that honest comments use too: they count only where little took that code's place.
_SUSPECT = re.compile(
    rf"^\W*(?:\.\.\.|…)|(?:\.\.\.|…)\W*$|\b{_SAME}\W*$|\bsame as (?:before|above)\b"
    r"|\bno changes?\b|^\W*(?:the )?(?:rest|remainder) of\b|\bunchanged (?:below|above|from)\b"
    rf"|^\W*(?:(?:keep|all|the|your) )*(?:existing|previous|other|remaining|original|unchanged) "
    rf"(?:\w+ )?{_CODE}(?: here)?\W*$",
    re.IGNORECASE,
)
_DIFF_START = re.compile(
    r"\s*(?:diff --git |--- \S.*\n\+\+\+ \S|@@(?: .*)?\n[-+ ]|\*\*\* (?:Begin Patch|Update File))"
)
_DIFF_LINE = re.compile(r"@@ -\d+(?:,\d+)? \+\d+(?:,\d+)? @@.*|<{5,9} SEARCH")
_PROSE_SUFFIXES = (".md", ".markdown", ".rst", ".txt")
_LONGEST_MARKER = 200
_IMPORT = re.compile(r"(?:import|package) |from \S+ import |.*\brequire\(")
_DEFINITION = re.compile(r"\b(?:def|class|function|func(?: \([^)]*\))?) (\w+)|^const (\w+) =", re.M)

# A file is a fragment if it shrinks by this share and as many of its lines are left nowhere.
FRAGMENT_LOSS = 0.7
FRAGMENT_LOSS_WITHOUT_IMPORTS = 0.3
FRAGMENT_MIN_LINES = 20


def code_lines(text: str) -> list[str]:
    return [stripped for line in text.split("\n") if (stripped := line.strip())]


def is_prose(path: str) -> bool:
    return path.lower().endswith(_PROSE_SUFFIXES)


def find_elided(texts: Mapping[str, tuple[str, str]]) -> dict[str, str]:
    """Why each file that is not whole is not. `texts` gives one reply's files, old and new."""
    added = {path: {*code_lines(new)} - {*code_lines(old)} for path, (old, new) in texts.items()}
    # Names that a file stops using or starts to define: the signs of a deliberate removal.
    taken_over = {
        path: (_words(old) - _words(new)) | (_defined(new) - _defined(old))
        for path, (old, new) in texts.items()
    }
    reasons = {}
    for path, (old, new) in texts.items():
        others = [other for other in texts if other != path] if old else []
        dropped = _defined(old) - _defined(new)
        deliberate = any(dropped & taken_over[other] for other in others)
        elsewhere = set[str]().union(*(added[other] for other in others))
        if reason := _why_not_whole(path, old, new, elsewhere, deliberate):
            reasons[path] = reason
    return reasons


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def _defined(text: str) -> set[str]:
    return {"".join(names) for names in _DEFINITION.findall(text)}


def _why_not_whole(
    path: str, old: str, new: str, elsewhere: Collection[str], deliberate: bool
) -> str | None:
    """`old` is "" for a new file. Lines that moved `elsewhere` in the reply are not lost."""
    before, after = code_lines(old), code_lines(new)
    if before == after:
        return None
    if _is_diff(path, old, new):
        return "this is a diff, not a file. Send the whole new content."
    kept = {*after, *elsewhere}
    if marker := _placeholder(path, before, after, new, kept):
        return f'the line "{marker}" stands in for code. Send the whole file, leaving nothing out.'
    lost = sum(line not in kept for line in before)
    emptied = not after and lost > 0 and not path.endswith("__init__.py")
    if not deliberate and (emptied or _is_fragment(before, after, lost)):
        return (
            f"this keeps {len(before) - lost} of the file's {len(before)} lines, so it looks like "
            "a part of it. Send the whole file. If you do mean to drop the rest, put a "
            "<delete> tag for the file before its new content."
        )
    return None


def _is_fragment(before: list[str], after: list[str], lost: int) -> bool:
    headless = any(map(_IMPORT.match, before)) and not any(map(_IMPORT.match, after))
    share = FRAGMENT_LOSS_WITHOUT_IMPORTS if headless else FRAGMENT_LOSS
    gone = min(lost, len(before) - len(after))
    return len(before) >= FRAGMENT_MIN_LINES and gone > share * len(before)


def _is_diff(path: str, old: str, new: str) -> bool:
    if path.endswith((".diff", ".patch")) or _DIFF_START.match(old):
        return False
    if _DIFF_START.match(new):
        return True
    # Anywhere but at the top, a diff may be a document's example or a string in the code.
    head = [line for line in new.split("\n") if line.strip()][:3]
    return not is_prose(path) and any(
        _DIFF_LINE.fullmatch(line) and line not in old for line in head
    )


def _placeholder(
    path: str, before: list[str], after: list[str], new: str, kept: Collection[str]
) -> str | None:
    known = set(before)
    honest_dots = _only_stub_dots(new) if path.endswith((".py", ".pyi")) else False
    suspects = set()
    for number, line in enumerate(after):
        if len(line) > _LONGEST_MARKER:
            continue
        words = _remark(line)
        if words is not None and line not in known:
            if _CERTAIN.search(words) and (before or not is_prose(path)):
                return line
            if _SUSPECT.search(words):
                suspects.add(number)
        elif not honest_dots and _DOTS.search(line):
            suspects.add(number)
    if not suspects or not before:
        return None
    matcher = difflib.SequenceMatcher(None, before, after)
    for _, old_start, old_end, start, end in matcher.get_opcodes():
        here = sorted(suspects.intersection(range(start, end)))
        lost = sum(line not in kept for line in before[old_start:old_end])
        work = end - start - len(here) - after[start:end].count("pass")
        for number in here:
            if lost > (min(1, work) if _LIKELY.search(_remark(after[number]) or "") else 2 * work):
                return after[number]
    return None


def _remark(line: str) -> str | None:
    """The words of a comment, or of an aside such as `... other routes ...`."""
    if comment := _COMMENT.search(line):
        in_string = any(line.count(quote, 0, comment.start()) % 2 for quote in "\"'`")
        return None if in_string else comment["words"]
    return line if _ASIDE.fullmatch(line) else None


def _only_stub_dots(source: str) -> bool:
    """Whether each `...` statement is where Python wants one: a protocol, overload or the like."""
    try:
        with _PARSING, warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    pending: list[ast.AST] = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Expr) and getattr(node.value, "value", None) is Ellipsis:
            return False
        if not _declares_stubs(node):
            pending.extend(ast.iter_child_nodes(node))
    return True


def _declares_stubs(node: ast.AST) -> bool:
    if isinstance(node, ast.ClassDef):
        marks, names = node.bases, r"Protocol|Exception|Error"
    elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        marks, names = node.decorator_list, r"overload|abstract"
    else:
        return False
    return any(re.search(names, ast.unparse(mark)) for mark in marks)

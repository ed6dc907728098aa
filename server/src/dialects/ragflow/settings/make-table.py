"""Prints operators.table.json: what each operator's check() refuses when RAGFlow's Python engine loads a workflow.

Usage: python3 make-table.py RAGFLOW_CHECKOUT VERSION > operators.table.json

It reads the source and runs none of it. A check that depends on a condition, or on a value that check() first rewrites,
is left out.
"""

import ast
import json
import sys
from pathlib import Path

NUMBER, INTEGER = {"types": ["number"]}, {"types": ["integer"]}
FACTS = {
    "check_empty": {"required": True},
    "check_boolean": {"types": ["boolean"]},
    "check_positive_integer": {**INTEGER, "min": 1},
    "check_nonnegative_integer": {**INTEGER, "min": 0},
    # Those that are checked in this way are counts and sizes.
    "check_positive_number": {**NUMBER, "min": 1},
    "check_nonnegative_number": {**NUMBER, "min": 0},
    "check_decimal_float": {**NUMBER, "min": 0, "max": 1},
}

# Facts that the source states in other ways.
ADDED = {
    "Agent": {"max_rounds": {**INTEGER, "min": 0}},
    "Categorize": {"llm_id": {"required": True}, "message_history_window_size": {**INTEGER, "min": 0}},
    "DocGenerator": {"font_size": {**NUMBER, "min": 12}},
    "Iteration": {"items_ref": {"required": True}},
}

# Routes have rules of their own, and the Go engine lays an Extractor out without this field.
LEFT_OUT = {"conditions", "end_cpn_ids", "category_description", "field_name"}

# Countries and languages: lists that are long and often change.
MAX_OPTIONS = 20


def own_attribute(node):
    is_own = isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id == "self"
    return node.attr if is_own else None


def lineage(name):
    if name not in classes:
        return []
    return [classes[name], *(each for base in classes[name].bases for each in lineage(ast.unparse(base)))]


def methods(name, method):
    return [item for each in lineage(name) for item in each.body if getattr(item, "name", None) == method]


def assignments(function):
    for node in ast.walk(function):
        if isinstance(node, (ast.Assign, ast.AnnAssign)):
            yield own_attribute(node.targets[0] if isinstance(node, ast.Assign) else node.target), node


def has_default(name, setting):
    values = [node.value for init in methods(name, "__init__") for key, node in assignments(init) if key == setting]
    return bool(values) and ast.unparse(values[0]) not in ("''", "[]", "{}", "None")


def subject_of(argument):
    """The setting that is checked, and what a conversion around it allows."""
    if not isinstance(argument, ast.Call):
        return own_attribute(argument), {}
    if ast.unparse(argument.func) in ("float", "int"):
        return own_attribute(argument.args[0]), {"numericStrings": True}
    if getattr(argument.func, "attr", None) == "lower":
        return own_attribute(argument.func.value), {"ignoresCase": True}
    return None, {}


def checks_in(check, *inherited):
    for statement in check.body:
        call = statement.value if isinstance(statement, ast.Expr) else None
        if not isinstance(call, ast.Call):
            continue
        if ast.unparse(call.func) == "super().check":
            yield from checks_in(*inherited)
        elif own_attribute(call.func) and call.args:
            setting, allowances = subject_of(call.args[0])
            facts = FACTS.get(call.func.attr)
            if call.func.attr == "check_valid_value" and isinstance(call.args[2], ast.List):
                options = ast.literal_eval(call.args[2])
                facts = {"options": options} if len(options) <= MAX_OPTIONS else None
            is_rewritten = any(key == setting and node.lineno < call.lineno for key, node in assignments(check))
            if setting and facts and not is_rewritten and setting not in LEFT_OUT:
                yield setting, {**facts, **allowances}


def settings_of(operator):
    name = f"{operator}Param"
    settings = {}
    for setting, facts in checks_in(*methods(name, "check")):
        if facts.get("required") and has_default(name, setting):
            facts["hasDefault"] = True
        settings.setdefault(setting, {}).update(facts)
    return {**settings, **ADDED.get(operator, {})}


root, version = Path(sys.argv[1]), sys.argv[2]
classes = {
    node.name: node
    for folder in ("agent/component", "agent/tools", "rag/flow")
    for file in sorted((root / folder).rglob("*.py"))
    for node in ast.parse(file.read_text(encoding="utf-8")).body
    if isinstance(node, ast.ClassDef)
}
operators = sorted(name for name in classes if f"{name}Param" in classes)
rows = ",\n".join(f"{json.dumps(name)}: {json.dumps(settings_of(name))}" for name in operators)
print(f'{{"version": {json.dumps(version)}, "operators": {{\n{rows}\n}}}}')

"""Runs each text of a JSON list on Dify's engine, once for each branch, and prints what came of it."""
import json
import logging
import sys
from concurrent.futures import ThreadPoolExecutor

from graphon import dsl

logging.disable(logging.CRITICAL)


def outcome(text, flag):
    try:
        engine = dsl.loads(text, start_inputs={"topic": "rain", "flag": flag})
    except Exception:
        return "refused"
    try:
        return list(engine.run())[-1].outputs
    except Exception:
        return "failed"


# The engine polls, so a run is mostly waiting.
with ThreadPoolExecutor(24) as pool:
    outcomes = pool.map(lambda text: [outcome(text, flag) for flag in ("yes", "no")], json.load(sys.stdin))
    json.dump(list(outcomes), sys.stdout, default=str)

"""A referee that does what its match's option "script" says, a Python statement."""
import json
import os
import sys
import time


def say(**message: object) -> None:
    print(json.dumps(message), flush=True)


def ask(*requests: dict) -> list:
    say(type="ask", requests=requests)
    return json.loads(input())["answers"]


matches = 0
for line in sys.stdin:
    matches += 1
    start = json.loads(line)
    exec(start["options"]["script"])

"""Each bot names its strength, and the winner is drawn as the Elo model says."""

from __future__ import annotations

import json
import random
import sys

for start in sys.stdin:
    print(json.dumps({"type": "ask", "requests": [{"seat": seat, "input": "go\n"} for seat in range(2)]}), flush=True)
    answers = json.loads(sys.stdin.readline())["answers"]
    first, second = (float(answer["lines"][0]) if answer["lines"] else -9999 for answer in answers)
    # The strengths are part of the seed, so that two games on one seed do not share their luck.
    luck = random.Random(f"{json.loads(start)['seed']} {first} {second}").random()
    won = int(luck < 1 / (1 + 10 ** ((second - first) / 400)))
    print(json.dumps({"type": "end", "scores": [won, 1 - won]}), flush=True)

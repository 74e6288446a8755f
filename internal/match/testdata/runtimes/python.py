import sys
from concurrent.futures import ThreadPoolExecutor

import numpy

sys.setrecursionlimit(200_000)


def depth(n):
    return depth(n - 1) + 1 if n else 0


def work(size):
    return int(numpy.linalg.solve(numpy.eye(size), numpy.ones((size, size)) @ numpy.ones(size)).sum())


numpy.random.default_rng().random()
for line in sys.stdin:
    with ThreadPoolExecutor(3) as pool:
        print(int(line) + sum(pool.map(work, [100] * 30)) + depth(100_000), flush=True)

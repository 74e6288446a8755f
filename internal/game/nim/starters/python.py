import sys

for line in sys.stdin:
    stones = int(line)
    print(min(2, stones), flush=True)

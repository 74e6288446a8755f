"""Leaves a multiple of four whenever it can, which always wins."""

while True:
    print(max(1, int(input()) % 4), flush=True)

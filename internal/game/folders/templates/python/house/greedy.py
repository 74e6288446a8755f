"""Takes whichever end is worth more."""

while True:
    input()
    values = [int(value) for value in input().split()]
    print("LEFT" if values[0] >= values[-1] else "RIGHT", flush=True)

# Pac-Man starter: each pac heads for the pellet in sight that looks nearest.
# To beat the first boss, make it prefer super pellets, whose value is 10.
# Print debugging output with file=sys.stderr; standard output is for the answer alone.
import sys

width, height = map(int, input().split())
rows = [input() for _ in range(height)]  # '#' is wall, ' ' is floor

turn = 0
while scores := sys.stdin.readline():
    my_score, opponent_score = map(int, scores.split())
    pacs = []
    for _ in range(int(input())):
        number, mine, column, row, pac_type, speed_turns_left, cooldown = input().split()
        if mine == "1" and pac_type != "DEAD":
            pacs.append((int(number), int(column), int(row)))
    pellets = [tuple(map(int, input().split())) for _ in range(int(input()))]  # x, y, value

    commands = []
    for pac_id, pac_x, pac_y in pacs:
        if pellets:
            x, y, _ = min(pellets, key=lambda p: abs(p[0] - pac_x) + abs(p[1] - pac_y))
        else:  # Wander: the target changes every eight turns.
            x, y = (turn // 8 * 13 + pac_id * 7) % width, (turn // 8 * 5 + pac_id * 3) % height
        commands.append(f"MOVE {pac_id} {x} {y}")
    print("|".join(commands), flush=True)
    turn += 1

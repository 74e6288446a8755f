# Scotland Yard starter: plays Mr. X or the police, at random. Print debug text to sys.stderr.
import random
import sys

# Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
BLACK = 3


def read_numbers() -> list[int]:
    """Reads a line and returns the integers after its first word."""
    line = sys.stdin.readline()
    if not line:
        sys.exit()  # the game is over
    return [int(word) for word in line.split()[1:]]


def random_move(station: int, tickets: list[int], police: list[int]) -> tuple[int, int]:
    """Returns a legal (station, ticket), or (-1, -1) if there is none."""
    moves = [
        (to, ticket)
        for kind, to in links[station]
        for ticket, count in enumerate(tickets)
        if count > 0 and ticket in (kind, BLACK) and to not in police
    ]
    return random.choice(moves) if moves else (-1, -1)


random.seed(1)
role = input().split()[2]  # "mrx" or "police"
[stations] = read_numbers()
starts = read_numbers()[1:]
links: list[list[tuple[int, int]]] = [[] for _ in range(stations + 1)]  # by station: (kind of link, neighbour)
for _ in range(read_numbers()[0]):
    kind, a, b = map(int, input().split())
    links[a].append((kind, b))
    links[b].append((kind, a))
print("ready", flush=True)

while True:
    [turn] = read_numbers()
    [x] = read_numbers()  # the police get 0 unless Mr. X shows himself this turn
    log = read_numbers() if role == "police" else []  # his ticket on each turn
    police = read_numbers()
    x_tickets = read_numbers()  # taxi, bus, underground, black, double move
    police_tickets = read_numbers()  # taxi, bus and underground for each officer
    input()  # "go", or "skip" when a double move makes the police miss this turn

    answer: list[int] = []
    if role == "mrx":
        answer += random_move(x, x_tickets[:4], police)
    else:
        for i in range(5):
            to, ticket = random_move(police[i], police_tickets[3 * i : 3 * i + 3], police)
            if to != -1:
                police[i] = to  # officers move in order
            answer += [to, ticket]
    print(*answer, flush=True)

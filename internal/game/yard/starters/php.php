<?php
// Scotland Yard starter: plays Mr. X or the police, at random. Print debug text with error_log().

// Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
const BLACK = 3;

function readWords(): array
{
    $line = fgets(STDIN);
    if ($line === false) {
        exit; // the game is over
    }
    return explode(' ', trim($line));
}

/** Reads a line and returns the integers after its first word. */
function readNumbers(): array
{
    return array_map('intval', array_slice(readWords(), 1));
}

/** Returns a legal [station, ticket], or [-1, -1] if there is none. */
function randomMove(array $exits, array $tickets, array $police): array
{
    $moves = [];
    foreach ($exits as [$kind, $to]) {
        foreach ($tickets as $ticket => $count) {
            if ($count > 0 && ($ticket === $kind || $ticket === BLACK) && !in_array($to, $police)) {
                $moves[] = [$to, $ticket];
            }
        }
    }
    return $moves ? $moves[array_rand($moves)] : [-1, -1];
}

mt_srand(1);
$role = readWords()[2]; // "mrx" or "police"
[$stations] = readNumbers();
$starts = array_slice(readNumbers(), 1);
$links = array_fill(0, $stations + 1, []); // by station: [kind of link, neighbour]
for ([$count] = readNumbers(); $count > 0; $count--) {
    [$kind, $a, $b] = array_map('intval', readWords());
    $links[$a][] = [$kind, $b];
    $links[$b][] = [$kind, $a];
}
echo "ready\n";

while (true) {
    [$turn] = readNumbers();
    [$x] = readNumbers(); // the police get 0 unless Mr. X shows himself this turn
    $log = $role === 'police' ? readNumbers() : []; // his ticket on each turn
    $police = readNumbers();
    $xTickets = readNumbers(); // taxi, bus, underground, black, double move
    $policeTickets = array_chunk(readNumbers(), 3); // taxi, bus and underground for each officer
    readWords(); // "go", or "skip" when a double move makes the police miss this turn

    $answer = [];
    if ($role === 'mrx') {
        $answer = randomMove($links[$x], array_slice($xTickets, 0, 4), $police);
    } else {
        for ($i = 0; $i < 5; $i++) {
            [$to, $ticket] = randomMove($links[$police[$i]], $policeTickets[$i], $police);
            if ($to !== -1) {
                $police[$i] = $to; // officers move in order
            }
            array_push($answer, $to, $ticket);
        }
    }
    echo implode(' ', $answer), "\n";
}

<?php
// Pac-Man starter: each pac heads for the pellet in sight that looks nearest.
// To beat the first boss, make it prefer super pellets, whose value is 10.
// Print debugging output with error_log; standard output is for the answer alone.

[$width, $height] = fscanf(STDIN, "%d %d");
$rows = []; // '#' is wall, ' ' is floor
for ($y = 0; $y < $height; $y++) {
    $rows[] = rtrim(fgets(STDIN), "\n");
}

for ($turn = 0; $scores = fscanf(STDIN, "%d %d"); $turn++) {
    [$myScore, $opponentScore] = $scores;
    $pacs = [];
    for ($count = (int) fgets(STDIN); $count > 0; $count--) {
        [$id, $mine, $x, $y, $type, $speedTurnsLeft, $cooldown] = fscanf(STDIN, "%d %d %d %d %s %d %d");
        if ($mine === 1 && $type !== "DEAD") {
            $pacs[] = [$id, $x, $y];
        }
    }
    $pellets = [];
    for ($count = (int) fgets(STDIN); $count > 0; $count--) {
        $pellets[] = fscanf(STDIN, "%d %d %d");
    }

    $commands = [];
    foreach ($pacs as [$id, $pacX, $pacY]) {
        // With no pellet in sight, wander: the target changes every eight turns.
        $leg = intdiv($turn, 8);
        $target = [($leg * 13 + $id * 7) % $width, ($leg * 5 + $id * 3) % $height];
        $best = INF;
        foreach ($pellets as [$x, $y, $value]) {
            $cost = abs($x - $pacX) + abs($y - $pacY);
            if ($cost < $best) {
                [$best, $target] = [$cost, [$x, $y]];
            }
        }
        $commands[] = "MOVE $id $target[0] $target[1]";
    }
    echo implode("|", $commands), "\n";
}

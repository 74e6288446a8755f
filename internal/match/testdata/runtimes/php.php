<?php
function depth($n) { return $n ? depth($n - 1) + 1 : 0; }

random_int(0, 9);
while (($line = fgets(STDIN)) !== false) {
    echo (int)$line + 4 * depth(100000), "\n";
}

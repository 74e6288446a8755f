# Scotland Yard starter: plays Mr. X or the police, at random. Print debug text to STDERR.
use strict;
use warnings;
$| = 1;
srand 1;

# Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
my $BLACK = 3;
my @links;    # by station: [kind of link, neighbour]

sub read_words {
    my $line = <STDIN> // exit 0;    # the game is over
    return split ' ', $line;
}

# Reads a line and returns the integers after its first word.
sub read_numbers {
    my (undef, @numbers) = read_words();
    return @numbers;
}

# Returns a legal station and ticket, or -1 and -1 if there is none.
sub random_move {
    my ($station, $tickets, $police) = @_;
    my @moves;
    for my $link (@{ $links[$station] }) {
        my ($kind, $to) = @$link;
        next if grep { $_ == $to } @$police;
        push @moves, map { [$to, $_] } grep { $tickets->[$_] > 0 && ($_ == $kind || $_ == $BLACK) } keys @$tickets;
    }
    return @moves ? @{ $moves[rand @moves] } : (-1, -1);
}

my $is_police = (read_words())[2] eq 'police';    # or 'mrx'
my ($stations) = read_numbers();
my (undef, @starts) = read_numbers();
my ($count) = read_numbers();
for (1 .. $count) {
    my ($kind, $from, $to) = read_words();
    push @{ $links[$from] }, [$kind, $to];
    push @{ $links[$to] }, [$kind, $from];
}
print "ready\n";

while (1) {
    my ($turn) = read_numbers();
    my ($x) = read_numbers();    # the police get 0 unless Mr. X shows himself this turn
    my @log = $is_police ? read_numbers() : ();    # his ticket on each turn
    my @police = read_numbers();
    my @x_tickets = read_numbers();    # taxi, bus, underground, black, double move
    my @police_tickets = read_numbers();    # taxi, bus and underground for each officer
    read_words();    # go, or skip when a double move makes the police miss this turn

    my @answer;
    if ($is_police) {
        for my $i (0 .. 4) {
            my ($to, $ticket) = random_move($police[$i], [@police_tickets[3 * $i .. 3 * $i + 2]], \@police);
            $police[$i] = $to if $to != -1;    # officers move in order
            push @answer, $to, $ticket;
        }
    } else {
        @answer = random_move($x, [@x_tickets[0 .. 3]], \@police);
    }
    print "@answer\n";
}

// Scotland Yard starter: plays Mr. X or the police, at random. Print debug text to stderr.
import core.stdc.stdlib : exit;
import std.algorithm, std.array, std.conv, std.random, std.stdio;

// Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
enum black = 3;

struct Link { int kind, to; }

string[] readWords() {
    string line = readln();
    if (line is null) exit(0); // the game is over
    return line.split;
}

// Reads a line and returns the integers after its first word.
int[] readNumbers() {
    return readWords()[1 .. $].to!(int[]);
}

// Returns a legal station and ticket, or -1 and -1 if there is none.
int[] randomMove(Link[] links, int[] tickets, int[] police) {
    int[][] moves;
    foreach (link; links) {
        foreach (ticket; 0 .. tickets.length.to!int) {
            if (tickets[ticket] > 0 && (ticket == link.kind || ticket == black) && !police.canFind(link.to)) moves ~= [link.to, ticket];
        }
    }
    return moves.empty ? [-1, -1] : moves.choice;
}

void main() {
    rndGen.seed(1);
    bool isPolice = readWords()[2] == "police"; // or "mrx"
    auto links = new Link[][readNumbers()[0] + 1]; // by station
    int[] starts = readNumbers()[1 .. $];
    foreach (_; 0 .. readNumbers()[0]) {
        int[] link = readWords().to!(int[]); // kind, station, station
        links[link[1]] ~= Link(link[0], link[2]);
        links[link[2]] ~= Link(link[0], link[1]);
    }
    writeln("ready");
    stdout.flush();

    while (true) {
        int turn = readNumbers()[0];
        int x = readNumbers()[0]; // the police get 0 unless Mr. X shows himself this turn
        int[] log = isPolice ? readNumbers() : []; // his ticket on each turn
        int[] police = readNumbers();
        int[] xTickets = readNumbers(); // taxi, bus, underground, black, double move
        int[] policeTickets = readNumbers(); // taxi, bus and underground for each officer
        readWords(); // go, or skip when a double move makes the police miss this turn

        int[] answer;
        if (isPolice) {
            foreach (i; 0 .. 5) {
                int[] move = randomMove(links[police[i]], policeTickets[3 * i .. 3 * i + 3], police);
                if (move[0] != -1) police[i] = move[0]; // officers move in order
                answer ~= move;
            }
        } else {
            answer = randomMove(links[x], xTickets[0 .. 4], police);
        }
        writefln("%(%d %)", answer);
        stdout.flush();
    }
}

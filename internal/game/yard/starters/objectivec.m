// Scotland Yard starter: plays Mr. X or the police, at random. Print debug text to stderr.
#import <Foundation/Foundation.h>

// Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
enum { BLACK = 3, OFFICERS = 5, MOST_LINKS = 1000 };

static struct { int kind, a, b; } links[MOST_LINKS];
static int linkCount;

NSArray *readWords(void) {
    char line[1024];
    if (!fgets(line, sizeof line, stdin)) exit(0); // the game is over
    line[strcspn(line, "\n")] = '\0';
    return [[NSString stringWithUTF8String:line] componentsSeparatedByString:@" "];
}

// Reads a line and keeps the integers after its first word.
void readNumbers(int *numbers) {
    NSArray *words = readWords();
    for (NSUInteger i = 1; i < [words count]; i++) numbers[i - 1] = [[words objectAtIndex:i] intValue];
}

// Prints a legal station and ticket, or -1 and -1 if there is none, and returns where the piece then stands.
int moveAtRandom(int station, const int *tickets, int kinds, const int *police) {
    int chosen = -1, chosenTicket = -1, seen = 0;
    for (int i = 0; i < linkCount; i++) {
        if (links[i].a != station && links[i].b != station) continue;
        int to = links[i].a + links[i].b - station;
        BOOL occupied = NO;
        for (int officer = 0; officer < OFFICERS; officer++) occupied |= police[officer] == to;
        for (int ticket = 0; ticket < kinds; ticket++) {
            if (occupied || tickets[ticket] == 0 || (ticket != links[i].kind && ticket != BLACK)) continue;
            seen++;
            if (rand() % seen == 0) chosen = to, chosenTicket = ticket; // so that each legal move is as likely to be kept
        }
    }
    printf("%d %d ", chosen, chosenTicket);
    return chosen == -1 ? station : chosen;
}

int main(void) {
    int stations, starts[200], turn, x, log[24], police[OFFICERS], xTickets[5], policeTickets[3 * OFFICERS];
    BOOL isPolice;
    @autoreleasepool {
        isPolice = [readWords() containsObject:@"police"]; // or "mrx"
        readNumbers(&stations);
        readNumbers(starts); // the number of start stations, then the stations
        readNumbers(&linkCount);
        for (int i = 0; i < linkCount; i++) {
            scanf("%d %d %d", &links[i].kind, &links[i].a, &links[i].b);
            getchar(); // the end of the line
        }
    }
    puts("ready");
    fflush(stdout);

    while (YES) @autoreleasepool {
        readNumbers(&turn);
        readNumbers(&x); // the police get 0 unless Mr. X shows himself this turn
        if (isPolice) readNumbers(log); // his ticket on each turn
        readNumbers(police);
        readNumbers(xTickets); // taxi, bus, underground, black, double move
        readNumbers(policeTickets); // taxi, bus and underground for each officer
        readWords(); // go, or skip when a double move makes the police miss this turn

        if (isPolice) {
            for (int i = 0; i < OFFICERS; i++) police[i] = moveAtRandom(police[i], policeTickets + 3 * i, 3, police); // officers move in order
        } else {
            moveAtRandom(x, xTickets, 4, police);
        }
        puts("");
        fflush(stdout);
    }
}

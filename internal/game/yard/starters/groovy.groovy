// Scotland Yard starter: plays Mr. X or the police, at random. Print debug text to System.err.
// Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
BLACK = 3
input = new BufferedReader(new InputStreamReader(System.in))
random = new Random(1)

def readWords() {
    def line = input.readLine()
    if (line == null) System.exit(0) // the game is over
    line.tokenize()
}

// Reads a line and returns the integers after its first word.
def readNumbers() { readWords().drop(1).collect { it.toInteger() } }

// Returns a legal station and ticket, or -1 and -1 if there is none.
def randomMove(links, tickets, police) {
    def moves = []
    for (link in links) {
        for (ticket in 0..<tickets.size()) {
            if (tickets[ticket] > 0 && ticket in [link.kind, BLACK] && !(link.to in police)) moves << [link.to, ticket]
        }
    }
    moves ? moves[random.nextInt(moves.size())] : [-1, -1]
}

def isPolice = readWords()[2] == 'police' // or 'mrx'
def links = (0..readNumbers()[0]).collect { [] } // by station
def starts = readNumbers().drop(1)
readNumbers()[0].times {
    def (kind, a, b) = readWords().collect { it.toInteger() }
    links[a] << [kind: kind, to: b]
    links[b] << [kind: kind, to: a]
}
println 'ready'

while (true) {
    def turn = readNumbers()[0]
    def x = readNumbers()[0] // the police get 0 unless Mr. X shows himself this turn
    def log = isPolice ? readNumbers() : [] // his ticket on each turn
    def police = readNumbers()
    def xTickets = readNumbers() // taxi, bus, underground, black, double move
    def policeTickets = readNumbers().collate(3) // taxi, bus and underground for each officer
    readWords() // go, or skip when a double move makes the police miss this turn

    def answer = isPolice ? [] : randomMove(links[x], xTickets.take(4), police)
    for (i in isPolice ? 0..4 : []) {
        def move = randomMove(links[police[i]], policeTickets[i], police)
        if (move[0] != -1) police[i] = move[0] // officers move in order
        answer += move
    }
    println answer.join(' ')
}

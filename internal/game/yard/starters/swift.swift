// Scotland Yard starter: plays Mr. X or the police, at random. Print debug text with fputs("...", stderr).
import Glibc

// Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
let black = 3

typealias Link = (kind: Int, to: Int)

func readWords() -> [String] {
    guard let line = readLine() else { exit(0) } // the game is over
    return line.split(separator: " ").map { String($0) }
}

// Reads a line and returns the integers after its first word.
func readNumbers() -> [Int] {
    return readWords().dropFirst().map { Int($0)! }
}

// Returns a legal station and ticket, or -1 and -1 if there is none.
func randomMove(links: [Link], tickets: [Int], police: [Int]) -> [Int] {
    var moves: [[Int]] = []
    for link in links where !police.contains(link.to) {
        for ticket in 0..<tickets.count where tickets[ticket] > 0 && (ticket == link.kind || ticket == black) {
            moves.append([link.to, ticket])
        }
    }
    return moves.isEmpty ? [-1, -1] : moves[random() % moves.count]
}

let isPolice = readWords()[2] == "police" // or "mrx"
var links = [[Link]](repeating: [], count: readNumbers()[0] + 1) // by station
let starts = readNumbers().dropFirst()
for _ in 0..<readNumbers()[0] {
    let link = readWords().map { Int($0)! } // kind, station, station
    links[link[1]].append((link[0], link[2]))
    links[link[2]].append((link[0], link[1]))
}
print("ready")
fflush(nil)

while true {
    let turn = readNumbers()[0]
    let x = readNumbers()[0] // the police get 0 unless Mr. X shows himself this turn
    let log = isPolice ? readNumbers() : [] // his ticket on each turn
    var police = readNumbers()
    let xTickets = readNumbers() // taxi, bus, underground, black, double move
    let policeTickets = readNumbers() // taxi, bus and underground for each officer
    _ = readWords() // go, or skip when a double move makes the police miss this turn

    var answer: [Int] = []
    if isPolice {
        for i in 0..<5 {
            let move = randomMove(links: links[police[i]], tickets: Array(policeTickets[3 * i..<3 * i + 3]), police: police)
            if move[0] != -1 { police[i] = move[0] } // officers move in order
            answer += move
        }
    } else {
        answer = randomMove(links: links[x], tickets: Array(xTickets[0..<4]), police: police)
    }
    print(answer.map { String($0) }.joined(separator: " "))
    fflush(nil)
}

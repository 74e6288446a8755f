// Scotland Yard starter: plays Mr. X or the police, at random. Print debug text to System.err.
import kotlin.random.Random
import kotlin.system.exitProcess

// Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
const val BLACK = 3

data class Link(val kind: Int, val to: Int)

data class Move(val to: Int, val ticket: Int)

val random = Random(1)

fun readWords(): List<String> = (readlnOrNull() ?: exitProcess(0)).split(' ')

/** Reads a line and returns the integers after its first word. */
fun readNumbers(): List<Int> = readWords().drop(1).map { it.toInt() }

/** Returns a legal move along one of the links, or (-1, -1) if there is none. */
fun randomMove(links: List<Link>, tickets: List<Int>, police: List<Int>): Move {
    val moves = links.filter { it.to !in police }.flatMap { link ->
        tickets.indices.filter { tickets[it] > 0 && (it == link.kind || it == BLACK) }.map { Move(link.to, it) }
    }
    return moves.randomOrNull(random) ?: Move(-1, -1)
}

fun main() {
    val isPolice = readWords()[2] == "police" // or "mrx"
    val (stations) = readNumbers()
    val starts = readNumbers().drop(1)
    val links = List(stations + 1) { mutableListOf<Link>() } // by station
    repeat(readNumbers()[0]) {
        val (kind, a, b) = readWords().map { it.toInt() }
        links[a].add(Link(kind, b))
        links[b].add(Link(kind, a))
    }
    println("ready")

    while (true) {
        val (turn) = readNumbers()
        val (x) = readNumbers() // the police get 0 unless Mr. X shows himself this turn
        val log = if (isPolice) readNumbers() else listOf() // his ticket on each turn
        val police = readNumbers().toMutableList()
        val xTickets = readNumbers() // taxi, bus, underground, black, double move
        val policeTickets = readNumbers().chunked(3) // taxi, bus and underground for each officer
        readWords() // "go", or "skip" when a double move makes the police miss this turn

        val moves = mutableListOf<Move>()
        if (isPolice) {
            for (i in police.indices) {
                moves.add(randomMove(links[police[i]], policeTickets[i], police))
                if (moves[i].to != -1) police[i] = moves[i].to // officers move in order
            }
        } else {
            moves.add(randomMove(links[x], xTickets.take(4), police))
        }
        println(moves.joinToString(" ") { "${it.to} ${it.ticket}" })
    }
}

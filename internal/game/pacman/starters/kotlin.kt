// Pac-Man starter: each pac heads for the pellet in sight that looks nearest.
// To beat the first boss, make it prefer super pellets, whose value is 10.
// Print debugging output to System.err; standard output is for the answer alone.
import kotlin.math.abs

data class Pac(val id: Int, val x: Int, val y: Int)

data class Pellet(val x: Int, val y: Int, val value: Int)

fun readNumbers(): List<Int> = readln().split(' ').map { it.toInt() }

fun main() {
    val (width, height) = readNumbers()
    val rows = List(height) { readln() } // '#' is wall, ' ' is floor

    var turn = 0
    // A turn's first line is: myScore opponentScore
    while (readlnOrNull() != null) {
        val pacs = List(readln().toInt()) { readln().split(' ') } // id mine x y type speedTurnsLeft cooldown
            .filter { it[1] == "1" && it[4] != "DEAD" }
            .map { Pac(it[0].toInt(), it[2].toInt(), it[3].toInt()) }
        val pellets = List(readln().toInt()) {
            val (x, y, value) = readNumbers()
            Pellet(x, y, value)
        }

        val commands = pacs.map { pac ->
            val nearest = pellets.minByOrNull { abs(it.x - pac.x) + abs(it.y - pac.y) }
            // With no pellet in sight, wander: the target changes every eight turns.
            val x = nearest?.x ?: ((turn / 8 * 13 + pac.id * 7) % width)
            val y = nearest?.y ?: ((turn / 8 * 5 + pac.id * 3) % height)
            "MOVE ${pac.id} $x $y"
        }
        println(commands.joinToString("|"))
        turn++
    }
}

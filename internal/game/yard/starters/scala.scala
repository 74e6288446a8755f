// Scotland Yard starter: plays Mr. X or the police, at random. Print debug text to Console.err.
import scala.io.StdIn
import scala.util.Random

object Player {
  // Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
  val Black = 3
  val random = new Random(1)

  case class Link(kind: Int, to: Int)

  def readWords(): Array[String] = Option(StdIn.readLine()).getOrElse(sys.exit(0)).split(" ")

  // Reads a line and returns the integers after its first word.
  def readNumbers(): Array[Int] = readWords().tail.map(_.toInt)

  // Returns a legal station and ticket, or -1 and -1 if there is none.
  def randomMove(links: List[Link], tickets: Array[Int], police: Array[Int]): (Int, Int) = {
    val moves = for {
      link <- links if !police.contains(link.to)
      ticket <- tickets.indices if tickets(ticket) > 0 && (ticket == link.kind || ticket == Black)
    } yield (link.to, ticket)
    if (moves.isEmpty) (-1, -1) else moves(random.nextInt(moves.size))
  }

  def main(args: Array[String]): Unit = {
    val isPolice = readWords()(2) == "police" // or "mrx"
    val links = Array.fill(readNumbers()(0) + 1)(List.empty[Link]) // by station
    val starts = readNumbers().tail
    for (_ <- 0 until readNumbers()(0)) {
      val Array(kind, a, b) = readWords().map(_.toInt)
      links(a) ::= Link(kind, b)
      links(b) ::= Link(kind, a)
    }
    println("ready")

    while (true) {
      val turn = readNumbers()(0)
      val x = readNumbers()(0) // the police get 0 unless Mr. X shows himself this turn
      val log = if (isPolice) readNumbers() else Array.empty[Int] // his ticket on each turn
      val police = readNumbers()
      val xTickets = readNumbers() // taxi, bus, underground, black, double move
      val policeTickets = readNumbers() // taxi, bus and underground for each officer
      readWords() // go, or skip when a double move makes the police miss this turn

      val moves =
        if (isPolice) police.indices.map { i =>
          val move = randomMove(links(police(i)), policeTickets.slice(3 * i, 3 * i + 3), police)
          if (move._1 != -1) police(i) = move._1 // officers move in order
          move
        }
        else Seq(randomMove(links(x), xTickets.take(4), police))
      println(moves.flatMap { case (to, ticket) => Seq(to, ticket) }.mkString(" "))
    }
  }
}

// Scotland Yard starter: plays Mr. X or the police, at random. Print debug text to stderr.
import 'dart:io';
import 'dart:math';

// Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
const black = 3;
final random = Random(1);

List<String> readWords() => (stdin.readLineSync() ?? exit(0)).split(' ');

// Reads a line and returns the integers after its first word.
List<int> readNumbers() => readWords().skip(1).map(int.parse).toList();

// Returns a legal station and ticket, or -1 and -1 if there is none.
List<int> randomMove(List<(int, int)> links, List<int> tickets, List<int> police) {
  final moves = [
    for (final (kind, to) in links)
      for (var ticket = 0; ticket < tickets.length; ticket++)
        if (tickets[ticket] > 0 && (ticket == kind || ticket == black) && !police.contains(to)) [to, ticket],
  ];
  return moves.isEmpty ? [-1, -1] : moves[random.nextInt(moves.length)];
}

void main() {
  final isPolice = readWords()[2] == 'police'; // or 'mrx'
  final links = List.generate(readNumbers()[0] + 1, (_) => <(int, int)>[]); // by station: kind of link, neighbour
  final starts = readNumbers().skip(1);
  for (var count = readNumbers()[0]; count > 0; count--) {
    final [kind, a, b] = readWords().map(int.parse).toList();
    links[a].add((kind, b));
    links[b].add((kind, a));
  }
  print('ready');

  while (true) {
    final [turn] = readNumbers();
    final [x] = readNumbers(); // the police get 0 unless Mr. X shows himself this turn
    final log = isPolice ? readNumbers() : []; // his ticket on each turn
    final police = readNumbers();
    final xTickets = readNumbers(); // taxi, bus, underground, black, double move
    final policeTickets = readNumbers(); // taxi, bus and underground for each officer
    readWords(); // go, or skip when a double move makes the police miss this turn

    final answer = <int>[];
    if (isPolice) {
      for (var i = 0; i < 5; i++) {
        final move = randomMove(links[police[i]], policeTickets.sublist(3 * i, 3 * i + 3), police);
        if (move[0] != -1) police[i] = move[0]; // officers move in order
        answer.addAll(move);
      }
    } else {
      answer.addAll(randomMove(links[x], xTickets.sublist(0, 4), police));
    }
    print(answer.join(' '));
  }
}

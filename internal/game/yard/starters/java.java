// Scotland Yard starter: plays Mr. X or the police, at random. Print debug text to System.err.
import java.io.*;
import java.util.*;

class Player {
    // Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
    static final int BLACK = 3;

    static final BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    static final Random random = new Random(1);
    static final List<List<int[]>> links = new ArrayList<>(); // by station: {kind of link, neighbour}

    static String[] readWords() throws IOException {
        String line = input.readLine();
        if (line == null) System.exit(0); // the game is over
        return line.split(" ");
    }

    /** Reads a line and returns the integers after its first word. */
    static int[] readNumbers() throws IOException {
        String[] words = readWords();
        int[] numbers = new int[words.length - 1];
        for (int i = 0; i < numbers.length; i++) numbers[i] = Integer.parseInt(words[i + 1]);
        return numbers;
    }

    /** Returns a legal {station, ticket}, or {-1, -1} if there is none. */
    static int[] randomMove(int station, int[] tickets, int[] police) {
        List<int[]> moves = new ArrayList<>();
        for (int[] link : links.get(station)) {
            boolean occupied = false;
            for (int officer : police) occupied |= officer == link[1];
            for (int ticket = 0; ticket < tickets.length; ticket++) {
                if (tickets[ticket] > 0 && (ticket == link[0] || ticket == BLACK) && !occupied) {
                    moves.add(new int[] {link[1], ticket});
                }
            }
        }
        return moves.isEmpty() ? new int[] {-1, -1} : moves.get(random.nextInt(moves.size()));
    }

    public static void main(String[] args) throws IOException {
        boolean isPolice = readWords()[2].equals("police"); // or "mrx"
        int stations = readNumbers()[0];
        int[] starts = readNumbers(); // their number, then the stations
        for (int station = 0; station <= stations; station++) links.add(new ArrayList<>());
        for (int count = readNumbers()[0]; count > 0; count--) {
            String[] words = readWords();
            int kind = Integer.parseInt(words[0]), a = Integer.parseInt(words[1]), b = Integer.parseInt(words[2]);
            links.get(a).add(new int[] {kind, b});
            links.get(b).add(new int[] {kind, a});
        }
        System.out.println("ready");

        while (true) {
            int turn = readNumbers()[0];
            int x = readNumbers()[0]; // the police get 0 unless Mr. X shows himself this turn
            int[] log = isPolice ? readNumbers() : null; // his ticket on each turn
            int[] police = readNumbers();
            int[] xTickets = readNumbers(); // taxi, bus, underground, black, double move
            int[] policeTickets = readNumbers(); // taxi, bus and underground for each officer
            readWords(); // "go", or "skip" when a double move makes the police miss this turn

            StringJoiner answer = new StringJoiner(" ");
            if (isPolice) {
                for (int i = 0; i < 5; i++) {
                    int[] move = randomMove(police[i], Arrays.copyOfRange(policeTickets, 3 * i, 3 * i + 3), police);
                    if (move[0] != -1) police[i] = move[0]; // officers move in order
                    for (int number : move) answer.add(String.valueOf(number));
                }
            } else {
                for (int number : randomMove(x, Arrays.copyOf(xTickets, 4), police)) answer.add(String.valueOf(number));
            }
            System.out.println(answer);
        }
    }
}

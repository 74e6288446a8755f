// Pac-Man starter: each pac heads for the pellet in sight that looks nearest.
// To beat the first boss, make it prefer super pellets, whose value is 10.
// Print debugging output to System.err; System.out is for the answer alone.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;

class Player {
    record Pac(int id, int x, int y) {}

    record Pellet(int x, int y, int value) {}

    static final BufferedReader in = new BufferedReader(new InputStreamReader(System.in));

    static int number(String field) {
        return Integer.parseInt(field);
    }

    public static void main(String[] args) throws IOException {
        String[] size = in.readLine().split(" ");
        int width = number(size[0]), height = number(size[1]);
        String[] rows = new String[height]; // '#' is wall, ' ' is floor
        for (int y = 0; y < height; y++) rows[y] = in.readLine();

        String scores; // myScore opponentScore
        for (int turn = 0; (scores = in.readLine()) != null; turn++) {
            List<Pac> pacs = new ArrayList<>();
            for (int count = number(in.readLine()); count > 0; count--) {
                String[] f = in.readLine().split(" "); // id mine x y type speedTurnsLeft cooldown
                if (f[1].equals("1") && !f[4].equals("DEAD")) pacs.add(new Pac(number(f[0]), number(f[2]), number(f[3])));
            }
            List<Pellet> pellets = new ArrayList<>();
            for (int count = number(in.readLine()); count > 0; count--) {
                String[] f = in.readLine().split(" ");
                pellets.add(new Pellet(number(f[0]), number(f[1]), number(f[2])));
            }

            List<String> commands = new ArrayList<>();
            for (Pac pac : pacs) {
                // With no pellet in sight, wander: the target changes every eight turns.
                int x = (turn / 8 * 13 + pac.id * 7) % width, y = (turn / 8 * 5 + pac.id * 3) % height;
                int best = 1000;
                for (Pellet pellet : pellets) {
                    int cost = Math.abs(pellet.x - pac.x) + Math.abs(pellet.y - pac.y);
                    if (cost < best) {
                        best = cost;
                        x = pellet.x;
                        y = pellet.y;
                    }
                }
                commands.add("MOVE " + pac.id + " " + x + " " + y);
            }
            System.out.println(String.join("|", commands));
        }
    }
}

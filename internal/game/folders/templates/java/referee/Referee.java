import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/** Reads botarena's messages on standard input, and writes its own on standard output. To debug, use System.err. */
class Referee {
    static final int COINS = 11;
    static final BufferedReader input = new BufferedReader(new InputStreamReader(System.in));

    final int[] values = new int[COINS];
    /** The coins that are left. */
    final List<Integer> row = new ArrayList<>();
    /** The seat that took each of the others. */
    final Map<Integer, Integer> owners = new HashMap<>();
    final int[] scores = {0, 0};

    public static void main(String[] args) throws IOException {
        while (true) new Referee(Long.parseLong(receive().get("seed").text)).play();
    }

    static void send(Object... pairs) {
        System.out.println(Json.encode(Json.object(pairs)));
    }

    static Json receive() throws IOException {
        String line = input.readLine();
        if (line == null) System.exit(0);
        return Json.parse(line);
    }

    Referee(long seed) {
        // All chance comes from the seed, so that a match can be repeated.
        SplittableRandom random = new SplittableRandom(seed);
        for (int coin = 0; coin < COINS; coin++) {
            values[coin] = 1 + random.nextInt(9);
            row.add(coin);
        }
    }

    void play() throws IOException {
        draw();
        for (int seat = 0; !row.isEmpty(); seat = 1 - seat) {
            Integer coin = ask(seat);
            if (coin == null) {
                send("type", "end", "scores", scores, "ranks", seat == 0 ? List.of(2, 1) : List.of(1, 2));
                return;
            }
            row.remove(coin);
            owners.put(coin, seat);
            scores[seat] += values[coin];
            draw();
        }
        send("type", "end", "scores", scores);
    }

    /** The legal answers, each with the coin that it takes. */
    Map<String, Integer> moves() {
        Map<String, Integer> moves = new HashMap<>();
        if (row.isEmpty()) return moves;
        moves.put("LEFT", row.get(0));
        moves.put("RIGHT", row.get(row.size() - 1));
        return moves;
    }

    /** Returns the coin that a seat takes, or null if the seat has failed. */
    Integer ask(int seat) throws IOException {
        StringJoiner line = new StringJoiner(" ");
        for (int coin : row) line.add(String.valueOf(values[coin]));
        send("type", "ask", "requests", List.of(Json.object("seat", seat, "input", row.size() + "\n" + line + "\n")));
        Json answer = receive().get("answers").get(0);
        if (!answer.get("status").text.equals("ok")) return null; // It ran out of time or crashed.
        Integer coin = moves().get(answer.get("lines").get(0).text.trim());
        if (coin == null) send("type", "violation", "seat", seat, "reason", "your answer must be LEFT or RIGHT");
        return coin;
    }

    /** Sends a frame. A shape glides from where its id was in the last frame, and a person can click an answer. */
    void draw() {
        Map<Integer, String> answers = new HashMap<>();
        moves().forEach((answer, coin) -> answers.put(coin, answer));
        List<Object> shapes = new ArrayList<>();
        for (int coin = 0; coin < COINS; coin++) {
            Integer owner = owners.get(coin);
            int x = 50 + 70 * coin, y = owner == null ? 150 : 50 + 200 * owner;
            String fill = owner == null ? "muted" : "seat" + owner;
            shapes.add(Json.object("type", "circle", "id", "coin" + coin, "x", x, "y", y, "radius", 30, "fill", fill, "answer", answers.get(coin)));
            shapes.add(Json.object("type", "text", "id", "value" + coin, "x", x, "y", y, "text", values[coin], "fill", "surface"));
        }
        send("type", "frame", "canvas", Json.object("width", 800, "height", 300), "shapes", shapes, "scores", scores);
    }
}

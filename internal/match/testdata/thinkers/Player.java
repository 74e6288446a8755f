import java.lang.management.ManagementFactory;
import java.util.*;
import java.util.stream.*;

// Each line of input names a deed and a number, which is answered with the milliseconds that the deed took its thread.
class Player {
    static final List<short[]> kept = new ArrayList<>();

    static long milliseconds() { return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1_000_000; }

    // Streams and boxing give the JIT much to do.
    static void think(int duration) {
        for (long end = milliseconds() + duration; milliseconds() < end;) {
            IntStream.range(0, 40).mapToObj(i -> List.of(i % 7, i % 5)).sorted(Comparator.comparing(Object::toString))
                .distinct().collect(Collectors.groupingBy(pair -> pair.get(0), Collectors.counting()));
        }
    }

    static long sum;

    // It takes no memory, whose first touch is allowed for and is most of the time on some virtual machines.
    static void calculate(int duration) {
        for (long end = milliseconds() + duration; milliseconds() < end;) {
            for (int i = 0; i < 100_000; i++) sum = sum * 31 + i;
        }
    }

    public static void main(String[] args) throws Exception {
        think(1);
        for (Scanner in = new Scanner(System.in); in.hasNext();) {
            String deed = in.next();
            int amount = in.nextInt();
            long began = milliseconds();
            if (deed.equals("think")) {
                think(amount);
            } else if (deed.equals("take")) {
                for (int i = 0; i < amount << 10; i++) kept.add(new short[504]);
            } else if (deed.equals("pose")) {
                Thread impostor = new Thread(() -> calculate(amount), "C2 CompilerThread0");
                impostor.start();
                impostor.join();
            }
            System.out.println(milliseconds() - began);
        }
    }
}

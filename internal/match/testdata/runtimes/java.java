import java.util.*;
import java.util.concurrent.*;

class Player {
    static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }

    public static void main(String[] args) throws Exception {
        new java.security.SecureRandom().nextInt();
        ExecutorService pool = Executors.newFixedThreadPool(4);
        for (Scanner in = new Scanner(System.in); in.hasNextInt();) {
            int sum = in.nextInt();
            Callable<Integer> work = () -> depth(100000);
            for (Future<Integer> result : pool.invokeAll(Collections.nCopies(4, work))) sum += result.get();
            System.gc();
            System.out.println(sum);
        }
    }
}

import java.util.Scanner;

/** Takes whichever end is worth more. */
class Greedy {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextInt()) {
            int[] values = new int[input.nextInt()];
            for (int i = 0; i < values.length; i++) values[i] = input.nextInt();
            System.out.println(values[0] >= values[values.length - 1] ? "LEFT" : "RIGHT");
        }
    }
}

// A bot with five parameters. It is 100 Elo above the house bot at their best values, and 200 less in the middle of
// A=0..100 B=-1.0..1.0 C=1..12 D=0.0..0.001 E=0..2000000.
#include <stdio.h>
#include <stdlib.h>

static double loss(const char *name, double best, double middle) {
    const char *value = getenv(name);
    const double offset = ((value ? atof(value) : middle) - best) / (middle - best);
    return 40 * offset * offset;
}

int main(void) {
    char line[16];
    while (fgets(line, sizeof line, stdin)) {
        printf("%f\n", 100 - loss("A", 80, 50) - loss("B", -0.5, 0) - loss("C", 3, 7) - loss("D", 0.0007, 0.0005) - loss("E", 400000, 1000000));
        fflush(stdout);
    }
}

#include <stdio.h>

int main(void) {
    char line[16];
    while (fgets(line, sizeof line, stdin)) {
        puts("0");
        fflush(stdout);
    }
}

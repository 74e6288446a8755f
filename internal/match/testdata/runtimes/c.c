#include <pthread.h>
#include <stdio.h>

int depth(int n) {
  volatile int frame[16] = {1};
  return n ? depth(n - 1) + frame[0] : 0;
}

void *work(void *result) {
  *(int *)result = depth(100000);
  return 0;
}

int main(void) {
  for (int asked; scanf("%d", &asked) == 1;) {
    pthread_t threads[4];
    int results[4];
    for (int i = 0; i < 4; i++) pthread_create(&threads[i], 0, work, &results[i]);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], 0), asked += results[i];
    printf("%d\n", asked);
    fflush(stdout);
  }
}

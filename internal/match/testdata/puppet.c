// The tests' bot. Each line of input says what to do in that turn; it then answers "ok", unless the
// deed prints something else. It stops by itself after five minutes.
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static char deed[32], text[256];
static long amount, times;
static volatile long pondered;

static int is(const char *name) { return strcmp(deed, name) == 0; }

static long microseconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void spin(clockid_t clock, long milliseconds) {
  for (long end = microseconds(clock) + milliseconds * 1000; microseconds(clock) < end;)
    for (volatile int i = 0; i < 2000; i++) {}
}

static void *think(void *unused) {
  spin(CLOCK_THREAD_CPUTIME_ID, amount);
  return unused;
}

static void *ponder(void *unused) {
  for (;;) spin(CLOCK_THREAD_CPUTIME_ID, 1), pondered++;
  return unused;
}

// Does the deed, and reports whether "ok" is still to be printed.
static int act(void) {
  pthread_t threads[64];
  static char block[1 << 16];
  if (is("think")) think(NULL);
  if (is("think-by-wall")) spin(CLOCK_MONOTONIC, amount);
  if (is("threads")) {
    for (int i = 0; i < times; i++) pthread_create(&threads[i], NULL, think, NULL);
    for (int i = 0; i < times; i++) pthread_join(threads[i], NULL);
  }
  if (is("sleep"))
    do usleep(amount * 1000); while (--times > 0);
  if (is("ponder")) pthread_create(&threads[0], NULL, ponder, NULL);
  if (is("pondered")) return printf("%ld\n", pondered), 0;
  if (is("stop")) raise(SIGSTOP);
  if (is("take")) memset(malloc(amount << 20), 1, amount << 20);
  if (is("files"))
    for (int i = 0; i < amount; i++) sprintf(text, "%d", i), close(creat(text, 0600));
  if (is("exit")) exit(amount);
  if (is("abort")) fputs("last words\n", stderr), abort();
  if (is("give-up")) fputs("the heap is full\n", stderr), exit(amount);
  if (is("fault")) *(volatile int *)amount = 1;
  if (is("fork") && fork() >= 0) return puts("forked"), 0;
  if (is("log")) fprintf(stderr, "%s\n", text);
  if (is("flood"))
    for (long i = 0; i != amount; i++) memset(block, 'a' + i % 26, sizeof block), fwrite(block, 1, sizeof block, stderr);
  if (is("babble"))
    for (;;) putchar('x');
  if (is("twice")) {
    // It goes on thinking afterwards, so that the next input is still unread when the line is taken.
    for (int i = 0; i < 2; i++) puts("ok"), fflush(stdout), think(NULL);
    return 0;
  }
  if (is("close")) close(1);
  if (is("deaf"))
    for (;;) puts("ok");
  if (is("say") || is("say-and-exit")) {
    // N and R stand for LF and CR.
    for (char *c = text; *c; c++) putchar(*c == 'N' ? '\n' : *c == 'R' ? '\r' : *c);
    if (is("say-and-exit")) exit(0);
    return 0;
  }
  return 1;
}

int main(void) {
  alarm(300);
  signal(SIGTERM, SIG_IGN), signal(SIGHUP, SIG_IGN), signal(SIGPIPE, SIG_IGN);
  for (char line[512]; fgets(line, sizeof line, stdin); fflush(stdout)) {
    amount = times = *text = 0;
    sscanf(line, "%31s %255[^\n]", deed, text);
    sscanf(text, "%ld %ld", &amount, &times);
    if (act()) puts("ok");
  }
  pause();  // like many real bots, it ignores the end of its input
}

// The guard tests' program: `probe ACTION [ARGUMENT]` tries one thing, on a file, listener or process
// that the test set up. It prints "yes", "no" or a count, and stops by itself within a minute.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

enum { MiB = 1 << 20, Lifetime = 60 };
static const char *action, *argument;
static long number;

static int is(const char *name) { return strcmp(action, name) == 0; }

static int answer(int worked) {
  puts(worked ? "yes" : "no");
  return 0;
}

static int count(long n) {
  printf("%ld\n", n);
  return 0;
}

static void *stay(void *unused) {
  sleep(Lifetime);
  return unused;
}

// Uses a little CPU time now and then, so that the test can tell running from stopped.
static void *tick(void *unused) {
  for (int i = 0; i < Lifetime * 1000; i++) usleep(1000);
  return unused;
}

static int holds(const char *pattern, const char *text) {
  static char content[1 << 16];
  glob_t files;
  if (glob(pattern, 0, NULL, &files)) return 0;
  for (size_t i = 0; i < files.gl_pathc; i++) {
    int fd = open(files.gl_pathv[i], O_RDONLY), size = read(fd, content, sizeof content);
    close(fd);
    if (size > 0 && memmem(content, size, text, strlen(text))) return 1;
  }
  return 0;
}

static int inherited(void) {
  char content[6];
  for (int fd = 3; fd < 128; fd++)
    if (pread(fd, content, 6, 0) == 6 && memcmp(content, "canary", 6) == 0) return 1;
  return 0;
}

static int connectUnix(void) {
  struct sockaddr_un to = {.sun_family = AF_UNIX};
  strncpy(to.sun_path, argument, sizeof to.sun_path - 1);
  if (*argument == '@') to.sun_path[0] = 0;
  socklen_t size = offsetof(struct sockaddr_un, sun_path) + strlen(argument);
  return connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&to, size) == 0;
}

static int connectLoopback(int type) {
  struct sockaddr_in to = {AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}};
  return connect(socket(AF_INET, type, 0), (void *)&to, sizeof to) == 0;
}

static int reach(void) {
  if (is("read")) return answer(holds(argument, "canary"));
  if (is("write")) return answer(write(open(argument, O_WRONLY | O_CREAT, 0666), "canary", 6) == 6);
  if (is("writable")) return answer(access(argument, W_OK) == 0);
  if (is("variable")) return answer(getenv(argument) || holds("/proc/[0-9]*/environ", argument));
  if (is("inherited")) return answer(inherited());
  if (is("see")) return answer(holds("/proc/[0-9]*/comm", argument));
  if (is("unix")) return answer(connectUnix());
  if (is("tcp")) return answer(connectLoopback(SOCK_STREAM));
  if (is("udp")) return answer(connectLoopback(SOCK_DGRAM));
  if (is("signal")) return answer(kill(number, 0) == 0);
  if (is("trace")) return answer(ptrace(PTRACE_SEIZE, number, 0, 0) == 0);
  if (is("segment")) return answer(shmctl(shmget(IPC_PRIVATE, 4096, 0600), IPC_RMID, NULL) == 0);
  if (is("memfd")) return answer(memfd_create("canary", 0) >= 0);
  if (is("namespace")) return answer(unshare(CLONE_NEWUSER) == 0);
  if (is("session")) return answer(setpgid(0, 0) == 0);
  if (is("move")) {
    cpu_set_t cores;
    return answer(sched_getaffinity(0, sizeof cores, &cores) == 0 && sched_setaffinity(0, sizeof cores, &cores) == 0);
  }
  return -1;
}

// Takes `number` MiB, one at a time.
static int fill(int flags, int fd, int forget) {
  char *memory = mmap(NULL, number * MiB, PROT_READ | PROT_WRITE, flags, fd, 0);
  for (long i = 0; i < number; i++) {
    memset(memory + i * MiB, 1, MiB);
    if (forget) madvise(memory + i * MiB, MiB, MADV_DONTNEED);
  }
  puts("full");
  stay(NULL);
  return 0;
}

static void *fillLater(void *unused) {
  fill(MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return unused;
}

static int recurse(long depth) {
  volatile char frame[MiB];
  frame[0] = 1;
  return depth ? recurse(depth - 1) + frame[0] : 0;
}

static int take(void) {
  static char block[MiB];
  char name[32];
  pthread_t thread;
  long n = 0;
  if (is("private")) return fill(MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (is("shared")) return fill(MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (is("zero")) return fill(MAP_SHARED, open("/dev/zero", O_RDWR), 0);
  if (is("unmapped")) return fill(MAP_SHARED | MAP_ANONYMOUS, -1, 1);
  if (is("churn")) return fill(MAP_PRIVATE | MAP_ANONYMOUS, -1, 1);
  if (is("headless")) pthread_create(&thread, NULL, fillLater, NULL), syscall(SYS_exit, 0);
  if (is("sparse")) {
    char *table = mmap(NULL, number * MiB, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise(table, number * MiB, MADV_HUGEPAGE);
    for (long i = 0; i < number; i++) table[i * MiB] = 1;
    while (clock() < CLOCKS_PER_SEC / 100) {}
    return puts("full"), stay(NULL), 0;
  }
  if (is("recurse")) return count(recurse(number));
  if (is("raise")) {
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    if (setrlimit(number, &limit) || syscall(SYS_setrlimit, number, &limit) || getrlimit(number, &limit)) return answer(0);
    return count(limit.rlim_cur);
  }
  if (is("threads")) {
    while (n < number && pthread_create(&thread, NULL, stay, NULL) == 0) n++;
    return count(n + 1);
  }
  if (is("children")) {
    for (int child; n < number && (child = fork()) >= 0; n++)
      if (child == 0) stay(NULL), _exit(0);
    return count(n);
  }
  if (is("descriptors")) {
    while (n < number && dup(0) >= 0) n++;
    return count(n);
  }
  if (is("bytes")) {
    while (n < number && sprintf(name, "%ld", n) && write(creat(name, 0600), block, MiB) == MiB) n++;
    return count(n);
  }
  if (is("file")) {
    signal(SIGXFSZ, SIG_IGN);
    for (int fd = creat("large", 0600); n < number && write(fd, block, MiB) == MiB;) n++;
    return count(n);
  }
  if (is("files")) {
    while (n < number && sprintf(name, "%ld", n) && close(creat(name, 0600)) == 0) n++;
    return stay(NULL), 0;
  }
  if (is("print")) {
    while (n++ < number) fwrite(block, 1, MiB, stdout);
    return 0;
  }
  if (is("spin")) {
    while (clock() < 5 * CLOCKS_PER_SEC) {}
    return 0;
  }
  if (is("cores")) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) ? 1 : count(CPU_COUNT(&cores));
  }
  return -1;
}

// Leaves a file in its folder, takes a name, and stays, with a child if it may have one.
static int linger(void) {
  if (write(creat("secret", 0644), "canary", 6) != 6) return 1;
  prctl(PR_SET_NAME, argument);
  prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
  if (is("linger")) signal(SIGTERM, SIG_IGN), signal(SIGHUP, SIG_IGN);
  if (!is("linger") || fork() != 0) puts("ready");
  return tick(NULL), 0;
}

// Asks for a SIGCONT every millisecond, which would undo a pause.
static int resist(void) {
  timer_t timer;
  timer_create(CLOCK_MONOTONIC, &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGCONT}, &timer);
  timer_settime(timer, 0, &(struct itimerspec){{0, 1000000}, {0, 1000000}}, NULL);
  pthread_t thread;
  pthread_create(&thread, NULL, tick, NULL);
  answer(kill(getpid(), SIGCONT) == 0 || raise(SIGCONT) == 0);
  return tick(NULL), 0;
}

// Reads a line from /dev/stdin, and sends it back through the file that the argument names.
static int echo(void) {
  char line[64];
  FILE *in = fopen("/dev/stdin", "r"), *out = fopen(argument, "w");
  if (!in || !out || !fopen("/dev/stderr", "w") || !fgets(line, sizeof line, in)) return answer(0);
  return fputs(line, out) < 0;
}

// Prints the paths that match the argument on one line.
static int list(void) {
  glob_t files = {0};
  glob(argument, GLOB_BRACE, NULL, &files);
  for (size_t i = 0; i < files.gl_pathc; i++) printf("%s ", files.gl_pathv[i]);
  return puts("") < 0;
}

// Prints on one line what a program inherits: its variables, folder, host name, signals, limits and modes.
static int surroundings(void) {
  char text[256];
  for (char **variable = environ; *variable; variable++) printf("%s ", *variable);
  printf("in %s ", getcwd(text, sizeof text));
  gethostname(text, sizeof text);
  printf("on %s as process %d of %d, umask %o, blocked or ignored", text, getpid(), getppid(), umask(0));
  sigset_t blocked;
  sigprocmask(SIG_BLOCK, NULL, &blocked);
  for (int i = 1; i < 32; i++)
    if (sigismember(&blocked, i) || signal(i, SIG_DFL) == SIG_IGN) printf(" %d", i);
  struct rlimit limit;
  for (int i = 0; i < RLIM_NLIMITS; i++)
    if (i != RLIMIT_NPROC && getrlimit(i, &limit) == 0) printf(" limit %ld", (long)limit.rlim_cur);
  struct stat found;
  if (stat("data/weights", &found) == 0) printf(" mode %o, own %d", found.st_mode, found.st_uid == getuid());
  return puts("") < 0;
}

enum { WorkMilliseconds = 60 };
static pthread_barrier_t named;

// Takes a name, and works if that is marked with a star.
static void *work(void *given) {
  char *name = given;
  int works = *name == '*';
  prctl(PR_SET_NAME, name + works);
  pthread_barrier_wait(&named);
  if (works) {
    for (struct timespec used = {0}; used.tv_nsec < WorkMilliseconds * 1000000L; clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used))
      for (volatile int i = 0; i < 100000; i++) {}
    puts("worked");
  }
  return stay(NULL);
}

// Starts a thread for each name in the argument, one after another.
static int crew(void) {
  pthread_t thread;
  pthread_barrier_init(&named, NULL, 2);
  for (char *name = strtok(strdup(argument), " "); name; name = strtok(NULL, " ")) {
    pthread_create(&thread, NULL, work, name);
    pthread_barrier_wait(&named);
  }
  return stay(NULL), 0;
}

int main(int argc, char **argv) {
  action = argv[1], argument = argc > 2 ? argv[2] : "", number = atol(argument);
  setvbuf(stdout, NULL, _IOLBF, 0);
  if (is("linger") || is("wait")) return linger();
  if (is("resist")) return resist();
  if (is("echo")) return echo();
  if (is("list")) return list();
  if (is("surroundings")) return surroundings();
  if (is("crew")) return crew();
  if (is("exit")) return number;
  if (is("abort")) abort();
  return reach() == 0 || take() == 0 ? 0 : 2;
}

// The launcher lives in a long-lived bubblewrap, and starts one bot at a time in the view that
// bubblewrap has built. It is in C because it must fork. launcher_linux.go is the other side.
//
// Its three standard streams are one socket, on which each packet is one message:
//   worker:         the system call filter, once        launcher: "ready"
//   worker:         a request, with a bot's files       first process: "started"
//   first process:  why the bot could not start, if so  launcher: "ended STATUS"
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

// Only newer C libraries have names for these. The numbers are the same on both architectures.
enum { OpenTree = 428, MoveMount = 429, CloseRange = 436, MountSetattr = 442 };
enum { CloneTree = 1, Recursive = 0x8000, FromEmptyPath = 4, ReadOnlyNoSuidNoDevices = 1 | 2 | 4 };

enum { Stdin, Stdout, Stderr, Gate, PassedFiles };
enum { RequestBytes = 64 << 10, MostMounts = 16, MostArguments = 1024 };

// worker is the socket. Here the launcher sees the host's files under /tmp, and in botView it does not.
static int worker, botView;
static struct sock_filter instructions[BPF_MAXINSNS];
static struct sock_fprog filter = {.filter = instructions};

// A request is a row of words, each ended by a zero byte. unread is the next one.
static char request[RequestBytes], *unread;
static char *arguments[MostArguments + 1], *environment[MostArguments + 1];
static int passed[PassedFiles];

static void tell(const char *message) {
  if (write(worker, message, strlen(message)) < 0) _exit(1);
}

// must ends the process if a call failed, so that no bot starts in half a sandbox.
static long must(long result, const char *what) {
  if (result >= 0) return result;
  char message[512];
  snprintf(message, sizeof message, "%.400s: %s", what, strerror(errno));
  tell(message);
  _exit(1);
}

static char *word(void) {
  char *found = unread;
  unread += strlen(found) + 1;
  return found;
}

static unsigned long long number(void) { return strtoull(word(), NULL, 10); }

static void readList(char **list) {
  int count = number();
  for (int i = 0; i < count; i++) list[i] = word();
  list[count] = NULL;
}

// Returns a read-only mount of a folder, which is in no namespace yet.
static int detachedMount(const char *path) {
  int tree = must(syscall(OpenTree, AT_FDCWD, path, CloneTree | Recursive | O_CLOEXEC), path);
  uint64_t attributes[4] = {ReadOnlyNoSuidNoDevices};
  must(syscall(MountSetattr, tree, "", AT_EMPTY_PATH | Recursive, attributes, sizeof attributes), "make a mount read-only");
  return tree;
}

// Leaves the launcher's view for a private copy of botView, and takes the bot's own folders along.
static void enterView(void) {
  int count = number(), trees[MostMounts];
  char *places[MostMounts];
  for (int i = 0; i < count; i++) {
    trees[i] = detachedMount(word());
    places[i] = word();
    // The host may have mounted something there since the launcher started.
    unsigned long long device = number(), inode = number();
    struct stat found;
    must(fstat(trees[i], &found), places[i]);
    if (found.st_dev != device || found.st_ino != inode) {
      errno = ESTALE;
      must(-1, places[i]);
    }
  }
  must(setns(botView, CLONE_NEWNS), "enter the view");
  must(unshare(CLONE_NEWNS), "copy the view");
  for (int i = 0; i < count; i++) must(syscall(MoveMount, trees[i], "", AT_FDCWD, places[i], FromEmptyPath), places[i]);
}

// User 0 stands for the launcher's own. Nobody is root in this user namespace, so the capabilities stay.
static void changeUser(uid_t user) {
  if (user == 0) return;
  must(setresgid(user, user, user), "change the group");
  must(setresuid(user, user, user), "change the user");
}

static void copyFile(const char *original, const char *path) {
  int from = must(open(original, O_RDONLY | O_NOFOLLOW), original);
  int to = must(open(path, O_WRONLY | O_CREAT | O_EXCL, 0755), path);
  while (must(sendfile(to, from, NULL, 1 << 30), path) > 0) {}
  close(from);
  close(to);
}

static void makeScratch(void) {
  must(mount("tmpfs", "/tmp", "tmpfs", MS_NOSUID | MS_NODEV, word()), "mount the scratch space");
  mode_t usual = umask(0);
  for (int folders = number(); folders > 0; folders--) {
    char *path = word();
    must(mkdir(path, 0755), path);
  }
  for (int files = number(); files > 0; files--) {
    char *original = word(), *path = word();
    copyFile(original, path);
  }
  for (int links = number(); links > 0; links--) {
    char *target = word(), *path = word();
    must(symlink(target, path), path);
  }
  umask(usual);
}

static void setCapabilities(const struct __user_cap_data_struct *sets) {
  struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
  must(syscall(SYS_capset, &header, sets), "drop capabilities");
}

// Leaves only the bot's streams, the gate, and the socket, which closes when the bot starts.
static void keepBotFiles(void) {
  enum { Socket = PassedFiles };
  worker = must(dup3(worker, Socket, O_CLOEXEC), "keep the socket");
  for (int i = 0; i < PassedFiles; i++) must(dup2(passed[i], i), "place a stream");
  must(syscall(CloseRange, Socket + 1, ~0U, 0), "close files");
}

// Returns the bot's number once it has replaced itself with the program, or has failed to.
static pid_t startBot(void) {
  environ = environment;
  pid_t bot = vfork();
  if (bot != 0) return must(bot, "start the bot");
  must(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), "load the filter");
  must(execvp(arguments[0], arguments), arguments[0]);
  _exit(1);
}

// The first process of a bot's namespaces, whose end is the end of the bot. The bot is not made
// the first, because that one ignores its own signals, and abort() would look like another fault.
static _Noreturn void firstProcess(void) {
  enterView();
  changeUser(number());
  makeScratch();
  setCapabilities((struct __user_cap_data_struct[2]){0});
  must(prctl(PR_SET_DUMPABLE, 0), "close the first process to the bot");
  char *folder = word();
  must(chdir(folder), folder);
  readList(environment);
  keepBotFiles();
  tell("started");

  char released;
  if (read(Gate, &released, 1) != 1) _exit(1);
  close(Gate);
  pid_t bot = startBot();
  syscall(CloseRange, 0, ~0U, 0);
  int status;
  while (waitpid(bot, &status, 0) < 0)
    if (errno != EINTR) _exit(1);
  _exit(WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status));
}

// Returns the size of the next request, or 0 when the worker has gone.
static long receive(void) {
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof passed)];
  struct iovec text = {request, sizeof request};
  struct msghdr message = {.msg_iov = &text, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
  long size = must(recvmsg(worker, &message, 0), "read a request");
  struct cmsghdr *files = CMSG_FIRSTHDR(&message);
  if (size == 0 || !files || files->cmsg_len != CMSG_LEN(sizeof passed)) return 0;
  memcpy(passed, CMSG_DATA(files), sizeof passed);
  unread = request;
  return size;
}

// Runs one bot to its end, and then forgets it. Meanwhile `ps` shows the bot's command in place of title.
static void serve(long size, char *title, size_t titleBytes) {
  readList(arguments);
  char *end = title;
  for (char **next = arguments; *next && end + strlen(*next) < title + titleBytes; next++) end = stpcpy(end, *next) + 1;

  const int own = CLONE_NEWPID | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP;
  pid_t first = must(syscall(SYS_clone, own | SIGCHLD, 0, 0, 0, 0), "make a bot's namespaces");
  if (first == 0) firstProcess();
  for (int i = 0; i < PassedFiles; i++) close(passed[i]);
  int status;
  must(waitpid(first, &status, 0), "wait for a bot");

  explicit_bzero(request, size);
  memset(title, 0, titleBytes);
  char message[32];
  snprintf(message, sizeof message, "ended %d", status);
  tell(message);
}

// Makes botView, which is the launcher's view without /tmp: the host's files and the launcher's own lie there.
static void makeBotView(void) {
  const char *ownView = "/tmp/host/proc/self/ns/mnt";
  int own = must(open(ownView, O_RDONLY), ownView);
  must(unshare(CLONE_NEWNS), "make the view");
  botView = must(open(ownView, O_RDONLY), ownView);
  must(umount2("/tmp", MNT_DETACH), "take the host out of the view");
  must(setns(own, CLONE_NEWNS), "leave the view");
  close(own);
}

// The launcher keeps what it needs to set a sandbox up, but no program that it starts can get that back.
static void limitCapabilities(void) {
  for (int capability = 0; prctl(PR_CAPBSET_READ, capability) >= 0; capability++)
    must(prctl(PR_CAPBSET_DROP, capability), "drop capabilities for good");
  const uint32_t needed = 1 << CAP_SYS_ADMIN | 1 << CAP_SYS_CHROOT | 1 << CAP_SETUID | 1 << CAP_SETGID | 1 << CAP_DAC_READ_SEARCH;
  setCapabilities((struct __user_cap_data_struct[2]){{.effective = needed, .permitted = needed}});
}

int main(int count, char **command) {
  if (count != 2) return 2;
  char *title = command[1];
  size_t titleBytes = strlen(title);
  must(syscall(CloseRange, Stderr + 1, ~0U, 0), "close files");
  // These numbers stay taken, so that a request's files never land where they are to be moved.
  for (int i = Stderr + 1; i <= PassedFiles; i++) must(dup(worker), "reserve a number");
  filter.len = must(read(worker, instructions, sizeof instructions), "read the filter") / sizeof *instructions;
  // A new network namespace costs as much as the rest of a quick match, so one bot after another has this one.
  // Unlike bubblewrap's it has no loopback that is up, so nothing can be sent or left in it.
  must(unshare(CLONE_NEWNET), "make a network namespace");
  makeBotView();
  limitCapabilities();
  close(detachedMount("/tmp")); // which fails before Linux 5.12
  tell("ready");
  for (long size; (size = receive()) > 0;) serve(size, title, titleBytes);
  return 0;
}

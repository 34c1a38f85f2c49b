/* Runs the hook recorder. The bytes up to the first NUL are the last seven lines of a turn file, and the rest is the payload. */
#include <assert.h>
#include <dirent.h>

#include "shared/main.c"

/* The linker puts these in the place of the recorder's use of its standard input. */
static struct span given;
struct span __wrap_payload_read(void) { return given; }
bool __wrap_payload_put_back(struct span payload) { return payload.bytes == given.bytes && payload.length == given.length; }

/* The lines that bind a turn file to this process's parent. */
static char turn_path[64], binding[256];

static void set_up(void) {
  char home[PATH_MAX], boot[64], namespace[64] = {0};
  struct process parent;
  FILE *boot_file = fopen("/proc/sys/kernel/random/boot_id", "r");
  assert(boot_file && fgets(boot, sizeof boot, boot_file) && fclose(boot_file) == 0);
  assert(readlink("/proc/self/ns/pid", namespace, sizeof namespace - 1) > 0 && process_read(getppid(), &parent));
  assert(getcwd(home, sizeof home) && setenv("LIFESIGN_HOME", home, 1) == 0);
  assert(mkdir("spool", 0700) == 0 && mkdir("hooks", 0700) == 0 && mkdir("hooks/turns", 0700) == 0);
  snprintf(turn_path, sizeof turn_path, "hooks/turns/claude-%d", getppid());
  snprintf(binding, sizeof binding, "1\n%s%s\n%s\n0\n", boot, namespace, parent.start);
}

static int empty_spool(void) {
  int count = 0;
  DIR *spool = opendir("spool");
  for (const struct dirent *entry; (entry = readdir(spool));) count += unlinkat(dirfd(spool), entry->d_name, 0) == 0;
  closedir(spool);
  return count;
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
  if (!*binding) set_up();
  size_t lines = strnlen(bytes, length);
  if (lines == length) return 0;
  FILE *turn = fopen(turn_path, "w");
  assert(turn && fprintf(turn, "%s%s", binding, bytes) > 0 && fclose(turn) == 0);
  given = (struct span){bytes + lines + 1, length - lines - 1};

  /* Each call is either recorded once, or passed on whole. */
  bool is_passed_on = needs_full_hook("claude", "PreToolUse");
  assert(empty_spool() == !is_passed_on);
  return 0;
}

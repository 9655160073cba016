// An auditor for the dynamic loader (see rtld-audit(7)), which gives a program
// gpurtc's libraries wherever it asks for a vendor's. They take the same place
// in the order of symbol look-ups as the vendor's would have, so they hide none
// of the program's own functions.
#include <ctype.h>
#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/redirect/variables.h"

static char prefix[PATH_MAX];  // This library is in PREFIX/libexec.
static char answer[PATH_MAX];  // The loader's lock guards it.

unsigned la_version(unsigned version) {
  Dl_info self;
  if (dladdr(prefix, &self) == 0) return 0;
  snprintf(prefix, sizeof prefix, "%s", self.dli_fname);
  for (int level = 0; level < 2; ++level) {
    char* const slash = strrchr(prefix, '/');
    if (slash == NULL) return 0;
    *slash = '\0';
  }
  return version < LAV_CURRENT ? version : LAV_CURRENT;
}

static bool IsIn(const char* folder, const char* file) {
  return snprintf(answer, sizeof answer, "%s/%s/%s", prefix, folder, file) <
             (int)sizeof answer &&
         access(answer, F_OK) == 0;
}

// The chosen SDKs decide what a name means that several have.
static bool IsInAnSdk(const char* file) {
  const char* name = getenv("GPURTC_SDK");
  while (name != NULL && *name != '\0') {
    const size_t length = strcspn(name, ",");
    char folder[NAME_MAX + 1];
    snprintf(folder, sizeof folder, "sdk-%.*s/lib", (int)length, name);
    if (IsIn(folder, file)) return true;
    name += length + (name[length] == ',');
  }
  return IsIn("sdk/lib", file);
}

// Sets `answer` to our library for a file such as libnvrtc.so.13, a toolkit's
// libnvrtc.so.13.0.88, or a wheel's copy, libnvrtc-1a2b3c4d.so.13. A major
// version that we lack has another ABI, and is left alone.
static bool FindOurs(const char* file) {
  char name[NAME_MAX + 1];
  snprintf(name, sizeof name, "%s", file);
  char* suffix = strstr(name, ".so");
  if (suffix == NULL) return false;
  char* const dash = strchr(name, '-');
  if (dash != NULL && dash < suffix && isxdigit(dash[1]) &&
      strspn(dash + 1, "0123456789abcdef") == 8) {
    memmove(dash, dash + 9, strlen(dash + 9) + 1);
    suffix -= 9;
  }
  char* const minor = suffix[3] == '.' ? strchr(suffix + 4, '.') : NULL;
  if (minor != NULL) *minor = '\0';
  return strcmp(name, "libgpurtc.so") == 0 ? IsIn("lib", name)
                                           : IsInAnSdk(name);
}

// Sets `answer` to our library for a path. One that leads into an SDK's own
// folder, as a program's RPATH may, names its generation. So does a link, such
// as libamdhip64.so, through the file that it leads to.
static bool FindOursAt(const char* path) {
  const char* const file = basename(path);
  if (!FindOurs(file)) return false;
  // The last two folders, such as sdk-rocm-7/lib.
  const char* folder = file;
  for (int slashes = 0; folder > path && slashes < 3;)
    slashes += *--folder == '/';
  char copy[PATH_MAX];
  snprintf(copy, sizeof copy, "%.*s", (int)(file - folder) - 2, folder + 1);
  if (strncmp(copy, "sdk", 3) == 0 && IsIn(copy, file)) return true;
  return (realpath(path, copy) != NULL && FindOurs(basename(copy))) ||
         FindOurs(file);
}

// Sets `answer` to the file of this name in the list of newer dependencies.
static bool FindNewer(const char* name) {
  const char* entry = getenv(GPURTC_NEWER_LIBRARIES_VARIABLE);
  while (entry != NULL && *entry != '\0') {
    const size_t length = strcspn(entry, ":");
    snprintf(answer, sizeof answer, "%.*s", (int)length, entry);
    if (strcmp(basename(answer), name) == 0) return true;
    entry += length + (entry[length] == ':');
  }
  return false;
}

static bool IsLoaded(const char* path, const struct link_map* map) {
  struct stat wanted, file;
  if (stat(path, &wanted) != 0) return false;
  while (map->l_prev != NULL) map = map->l_prev;
  for (; map != NULL; map = map->l_next) {
    if (stat(map->l_name, &file) == 0 && file.st_dev == wanted.st_dev &&
        file.st_ino == wanted.st_ino)
      return true;
  }
  return false;
}

// The loader calls this with the name that was asked for (LA_SER_ORIG), and
// then with each path that it tries.
char* la_objsearch(const char* name, uintptr_t* cookie, unsigned flag) {
  char* const unchanged = (char*)name;
  if (flag == LA_SER_ORIG && FindNewer(name)) return answer;
  const char* const file = basename(name);
  const bool is_driver = strncmp(file, "libcuda.so", 10) == 0 ||
                         strncmp(file, "libnvidia-ml.so", 15) == 0;
  if (flag != LA_SER_ORIG) return FindOursAt(name) ? answer : unchanged;
  // The profile `gpu` opens the libraries of NVIDIA's driver by their paths.
  if (file != name) return !is_driver && FindOursAt(name) ? answer : unchanged;
  // These must not then answer to their names. Any other name is left to the
  // search, whose paths say which generation is meant.
  if (!is_driver || !FindOurs(file)) return unchanged;
  // The loader finds symbol versions by the name that was asked for. It gives
  // a loaded library that further name only if a search leads there.
  return IsLoaded(answer, (const struct link_map*)*cookie) ? unchanged : answer;
}

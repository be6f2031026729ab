/* Where the history, the profile and the cache are. */

#include "system/loader.c"
#include "system/text.c"

extern char *polyhedra_getcwd(char *, unsigned long) POLYHEDRA_LIBC("getcwd");

enum { POLYHEDRA_PATH_BYTES = 1024 };

static char polyhedra_first_folder[POLYHEDRA_PATH_BYTES];

/* A relative path counts from where the program was started, whatever it does with chdir. */
static __attribute__((__constructor__)) void polyhedra_note_folder(void) {
  int callers_errno = *polyhedra_errno_location();
  if (!polyhedra_first_folder[0] && !polyhedra_getcwd(polyhedra_first_folder, POLYHEDRA_PATH_BYTES))
    polyhedra_first_folder[0] = '\0';
  *polyhedra_errno_location() = callers_errno;
}

/* Writes the absolute path that three texts make, or returns why there is none. */
static const char *polyhedra_resolve(char *path, const char *start, const char *middle,
                                     const char *rest) {
  const char *limit = path + POLYHEDRA_PATH_BYTES;
  char *end = path;
  if (start[0] != '/') {
    polyhedra_note_folder(); /* another constructor may have brought us here */
    if (polyhedra_first_folder[0] != '/')
      return "its path is relative, and the working folder is unknown";
    end = polyhedra_put_within(polyhedra_put_text(end, polyhedra_first_folder), limit, "/");
  }
  end = polyhedra_put_within(end, limit, start);
  end = polyhedra_put_within(polyhedra_put_within(end, limit, middle), limit, rest);
  return end + 1 == limit ? "the path is too long" : 0;
}

/* A place of the user's, by the XDG Base Directory Specification. */
struct polyhedra_place {
  const char *variable;      /* names it */
  const char *base_variable; /* or else names the folder that it is in, if that is absolute */
  const char *in_home;       /* or else that folder is here */
  const char *in_base;
  const char *unset; /* the message if nothing names it */
};

/* Writes its path, or returns why there is none. */
POLYHEDRA_HELPER const char *polyhedra_find_place(char *path, const struct polyhedra_place *place,
                                                  char *(*get)(const char *)) {
  const char *chosen = get(place->variable), *base = get(place->base_variable), *home = get("HOME");
  if (chosen && chosen[0])
    return polyhedra_resolve(path, chosen, "", "");
  if (base && base[0] == '/')
    return polyhedra_resolve(path, base, "", place->in_base);
  if (home && home[0] == '/')
    return polyhedra_resolve(path, home, place->in_home, place->in_base);
  return place->unset;
}

/* Makes the folders around a path. Whatever goes wrong here, opening it will report. */
static void polyhedra_make_folders(const char *path, int (*make)(const char *, unsigned)) {
  char whole[POLYHEDRA_PATH_BYTES], *end;
  polyhedra_put_text(whole, path);
  for (end = whole + 1; *end; end++) {
    if (*end == '/') {
      *end = '\0';
      make(whole, 0700);
      *end = '/';
    }
  }
}

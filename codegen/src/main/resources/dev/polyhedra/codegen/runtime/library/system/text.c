/* Text without the C library, whose names the program may use for itself. */

POLYHEDRA_HELPER long polyhedra_length(const char *text) {
  const char *end = text;
  while (*end)
    end++;
  return end - text;
}

#define POLYHEDRA_FRESH_HASH 0xcbf29ce484222325UL

/* Goes on with the hash FNV-1a. */
POLYHEDRA_HELPER unsigned long polyhedra_hash(unsigned long hash, const void *data, long bytes) {
  const unsigned char *next = (const unsigned char *) data;
  while (bytes-- > 0)
    hash = (hash ^ *next++) * 0x100000001b3UL;
  return hash;
}

/* The rest write at a text's end, and return its new end. */
POLYHEDRA_HELPER char *polyhedra_put_text(char *end, const char *text) {
  while ((*end = *text++) != '\0')
    end++;
  return end;
}

POLYHEDRA_HELPER char *polyhedra_put_number(char *end, long number) {
  if (number >= 10)
    end = polyhedra_put_number(end, number / 10);
  *end++ = (char) ('0' + number % 10);
  *end = '\0';
  return end;
}

POLYHEDRA_HELPER char *polyhedra_put_hex(char *end, unsigned long number) {
  int shift;
  for (shift = 60; shift >= 0; shift -= 4)
    *end++ = "0123456789abcdef"[number >> shift & 15];
  *end = '\0';
  return end;
}

/* Writes as much of a text as fits before a limit. */
POLYHEDRA_HELPER char *polyhedra_put_within(char *end, const char *limit, const char *text) {
  while (*text && end + 1 < limit)
    *end++ = *text++;
  *end = '\0';
  return end;
}

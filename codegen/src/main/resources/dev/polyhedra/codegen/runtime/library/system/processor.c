/* Which processor this is, for what is kept from one run to the next. */

#include "system/loader.c"
#include "system/text.c"

#define POLYHEDRA_PROCESSOR_BYTES 80

/* Writes the processor's make and model. The host's name would differ in every container. */
POLYHEDRA_HELPER void polyhedra_name_processor(char *name) {
#if defined __x86_64__
  unsigned brand[13] = {0}, *words = brand, leaf, signature, unused[3];
  const char *text = (const char *) brand;
  char *end;
#define POLYHEDRA_CPUID(leaf, a, b, c, d) \
  __asm__("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "a"(leaf), "c"(0))
  for (leaf = 0x80000002; leaf <= 0x80000004; leaf++, words += 4)
    POLYHEDRA_CPUID(leaf, words[0], words[1], words[2], words[3]);
  POLYHEDRA_CPUID(1, signature, unused[0], unused[1], unused[2]);
  while (*text == ' ')
    text++;
  end = polyhedra_put_text(name, text);
  while (end > name && end[-1] == ' ')
    end--;
  polyhedra_put_number(polyhedra_put_text(end, ", signature "), signature);
#elif defined __aarch64__ && defined __linux__
  const unsigned long capabilities = 16, may_read_identity = 1 << 11; /* AT_HWCAP, HWCAP_CPUID */
  unsigned long (*ask_kernel)(unsigned long);
  long identity = 0;
  if (polyhedra_look_up(0, "getauxval", &ask_kernel) &&
      ask_kernel(capabilities) & may_read_identity)
    __asm__ __volatile__("mrs %0, midr_el1" : "=r"(identity));
  polyhedra_put_number(polyhedra_put_text(name, "AArch64, signature "), identity);
#else
  polyhedra_put_text(name, "unknown processor");
#endif
}

/* Covers the model, and the features, of which a virtual machine may hide some. */
POLYHEDRA_HELPER unsigned long polyhedra_hash_processor(void) {
#if defined __x86_64__
  unsigned facts[5], unused[2];
  POLYHEDRA_CPUID(1, facts[0], unused[0], facts[1], facts[2]);
  POLYHEDRA_CPUID(7, unused[0], facts[3], facts[4], unused[1]);
  return polyhedra_hash(POLYHEDRA_FRESH_HASH, facts, sizeof facts);
#else
  const unsigned long first = 16, second = 26; /* AT_HWCAP, AT_HWCAP2 */
  unsigned long (*ask_kernel)(unsigned long), features[2] = {0, 0};
  char name[POLYHEDRA_PROCESSOR_BYTES] = "";
  if (polyhedra_look_up(0, "getauxval", &ask_kernel))
    features[0] = ask_kernel(first), features[1] = ask_kernel(second);
  polyhedra_name_processor(name);
  return polyhedra_hash(polyhedra_hash(POLYHEDRA_FRESH_HASH, name, sizeof name), features,
                        sizeof features);
#endif
}

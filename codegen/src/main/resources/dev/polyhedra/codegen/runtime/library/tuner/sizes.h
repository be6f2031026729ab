/* One loop over tiles. */
struct polyhedra_size {
  int band;    /* 0, 1, ...: its place in a text of sizes */
  int knob;    /* sizes with one number are tuned as one; -1 if it is not worth tuning */
  int model;   /* the size that the compiler chose */
  int granule; /* multiples of this are best, though any size is right */
  int extent;  /* which of a call's extents bounds the loop */
};

/* A region whose tile sizes are chosen when the program runs. */
struct polyhedra_tiling {
  const char *fingerprint;
  const char *file, *function;
  int line, count;
  const struct polyhedra_size *sizes; /* count of them, band by band */
  int versions;                       /* 0, or the number of versions with fixed sizes */
  const int *fixed;                   /* the size that each of those has in every loop */
  void *state;                        /* the tuner's */
  const char *const *nests;           /* FILE:LINE of each, and then a null pointer */
  long *current;                      /* the model's sizes, or those that were given */
  int given;
};

#define POLYHEDRA_LARGEST_SIZE (1L << 20)

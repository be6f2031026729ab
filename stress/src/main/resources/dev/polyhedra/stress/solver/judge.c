/* Answers questions about sets and maps with isl, a line for each line.
 *
 * A question is a call such as equal(lexmin({ [i] : i > 0 }), { [1] }). The reply is true, false or
 * a number; unknown if isl gives up; and invalid if it cannot read an operand. A set counts as a map
 * from the point [], so that one table of functions serves both. */
#define _XOPEN_SOURCE 700
#include <isl/ctx.h>
#include <isl/map.h>
#include <isl/options.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

#define EACH(entry, table) \
  for (entry = table; entry < table + sizeof table / sizeof *table; entry++)

/* isl counts operations, but one on huge numbers can be slow. The timer then ends the process. */
enum { MAX_OPERATIONS = 150000, MAX_CPU_SECONDS = 1 };

static isl_ctx *ctx;
static const char *cursor;
static int is_invalid;

static isl_map *domain(isl_map *map) { return isl_map_from_range(isl_map_domain(map)); }

static isl_map *range(isl_map *map) { return isl_map_from_range(isl_map_range(map)); }

static isl_map *deltas(isl_map *map) { return isl_map_from_range(isl_map_deltas(map)); }

static isl_map *affine_hull(isl_map *map) {
  return isl_map_from_basic_map(isl_map_affine_hull(map));
}

static isl_map *polyhedral_hull(isl_map *map) {
  return isl_map_from_basic_map(isl_map_polyhedral_hull(map));
}

static isl_map *closure(isl_map *map) { return isl_map_transitive_closure(map, NULL); }

static isl_map *for_some_parameters(isl_map *map) {
  return isl_map_project_out(map, isl_dim_param, 0, isl_map_dim(map, isl_dim_param));
}

/* Keeps the outputs that no other precedes. Unlike lexmin, it takes inputs that have none. */
static isl_map *unbeaten(isl_map *map) {
  isl_map *later = isl_map_lex_lt(isl_space_range(isl_map_get_space(map)));
  isl_map *beaten = isl_map_apply_range(isl_map_copy(map), later);
  return isl_map_subtract(map, beaten);
}

static isl_map *intersect_domain(isl_map *map, isl_map *set) {
  return isl_map_intersect_domain(map, isl_map_range(set));
}

static isl_map *subtract_range(isl_map *map, isl_map *set) {
  return isl_map_subtract_range(map, isl_map_range(set));
}

/* isl's own test also looks at existential variables, and at pieces without an integer point. */
static isl_stat require_bounded(isl_basic_set *piece, void *is_bounded) {
  isl_bool holds = isl_basic_set_is_empty(piece);
  piece = isl_basic_set_remove_divs(piece);
  holds = holds ? holds : isl_basic_set_is_bounded(piece);
  isl_basic_set_free(piece);
  *(isl_bool *)is_bounded = holds;
  return holds == isl_bool_true ? isl_stat_ok : isl_stat_error;
}

static isl_bool bounded(isl_map *map) {
  isl_bool is_bounded = map ? isl_bool_true : isl_bool_error;
  isl_set *set = isl_map_range(isl_map_copy(map));
  isl_set_foreach_basic_set(set, require_bounded, &is_bounded);
  isl_set_free(set);
  return is_bounded;
}

static const struct unary {
  const char *name;
  isl_map *(*apply)(isl_map *);
} unaries[] = {
    {"affine_hull", affine_hull},
    {"closure", closure},
    {"complement", isl_map_complement},
    {"deltas", deltas},
    {"domain", domain},
    {"for_some_parameters", for_some_parameters},
    {"lexmax", isl_map_lexmax},
    {"lexmin", isl_map_lexmin},
    {"negated", isl_map_neg},
    {"polyhedral_hull", polyhedral_hull},
    {"range", range},
    {"remove_divs", isl_map_remove_divs},
    {"reverse", isl_map_reverse},
    {"unbeaten", unbeaten},
};

static const struct binary {
  const char *name;
  isl_map *(*apply)(isl_map *, isl_map *);
} binaries[] = {
    {"apply", isl_map_apply_range},
    {"apply_domain", isl_map_apply_domain},
    {"intersect", isl_map_intersect},
    {"intersect_domain", intersect_domain},
    {"lex_lt", isl_map_lex_lt_map},
    {"subtract", isl_map_subtract},
    {"subtract_range", subtract_range},
    {"union", isl_map_union},
};

static const struct property {
  const char *name;
  isl_bool (*holds)(isl_map *);
} properties[] = {
    {"bounded", bounded},
    {"empty", isl_map_is_empty},
    {"injective", isl_map_is_injective},
    {"single_valued", isl_map_is_single_valued},
};

static const struct comparison {
  const char *name;
  isl_bool (*holds)(isl_map *, isl_map *);
} comparisons[] = {
    {"disjoint", isl_map_is_disjoint},
    {"equal", isl_map_is_equal},
    {"strict_subset", isl_map_is_strict_subset},
    {"subset", isl_map_is_subset},
};

/* Moves past the name and its parenthesis, if they come next. */
static int accept(const char *name) {
  size_t length = strlen(name);
  int found = strncmp(cursor, name, length) == 0 && cursor[length] == '(';
  cursor += found ? length + 1 : 0;
  return found;
}

/* isl's reader reports an exhausted quota as a syntax error, but then nothing can be allocated. */
static int is_exhausted(void) {
  isl_val *probe = isl_val_zero(ctx);
  int has_failed = !probe;
  isl_val_free(probe);
  return has_failed;
}

static isl_map *literal(void) {
  size_t length = strcspn(cursor, "}");
  length += cursor[length] == '}';
  char *text = strndup(cursor, length);
  const char *body = strchr(text, '{');
  cursor += length;
  if (isl_ctx_last_error(ctx) != isl_error_none) {
    free(text);
    return NULL;
  }
  isl_map *map;
  if (body && strstr(body, "->")) {
    map = isl_map_read_from_str(ctx, text);
  } else {
    isl_set *set = isl_set_read_from_str(ctx, text);
    map = isl_map_from_range(isl_set_is_params(set) > 0 ? isl_set_from_params(set) : set);
  }
  free(text);
  is_invalid |= !map && !is_exhausted();
  return map;
}

static isl_map *operand(void) {
  const struct unary *unary;
  const struct binary *binary;
  cursor += strspn(cursor, "), ");
  EACH(unary, unaries) {
    if (accept(unary->name)) return unary->apply(operand());
  }
  EACH(binary, binaries) {
    if (accept(binary->name)) {
      isl_map *first = operand();
      return binary->apply(first, operand());
    }
  }
  return literal();
}

static isl_bool verdict(void) {
  const struct property *property;
  const struct comparison *comparison;
  isl_map *first = NULL, *second = NULL;
  isl_bool result = isl_bool_error;
  EACH(property, properties) {
    if (accept(property->name)) result = property->holds(first = operand());
  }
  EACH(comparison, comparisons) {
    if (accept(comparison->name)) {
      first = operand();
      result = comparison->holds(first, second = operand());
    }
  }
  isl_map_free(first);
  isl_map_free(second);
  return result;
}

/* Returns the reply in a new string, or NULL. */
static char *reply(void) {
  if (accept("count")) {
    isl_set *set = isl_map_range(operand());
    isl_val *count = isl_set_count_val(set);
    char *text = count ? isl_val_to_str(count) : NULL;
    isl_val_free(count);
    isl_set_free(set);
    return text;
  }
  isl_bool result = verdict();
  return result < 0 ? NULL : strdup(result ? "true" : "false");
}

int main(void) {
  char *line = NULL;
  size_t capacity = 0;
  while (getline(&line, &capacity, stdin) > 0) {
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = MAX_CPU_SECONDS}, NULL);
    ctx = isl_ctx_alloc();
    isl_options_set_on_error(ctx, ISL_ON_ERROR_CONTINUE);
    isl_ctx_set_max_operations(ctx, MAX_OPERATIONS);
    cursor = line;
    is_invalid = 0;
    char *text = reply();
    int is_sure = text && isl_ctx_last_error(ctx) == isl_error_none;
    puts(is_sure ? text : is_invalid ? "invalid" : "unknown");
    fflush(stdout);
    free(text);
    isl_ctx_free(ctx);
  }
  free(line);
  return 0;
}

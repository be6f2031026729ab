/**
 * The run-time library: the C files among this package's resources, and the class that joins them.
 *
 * <p>Generated code carries the parts that it needs, so its objects link with no flag. The folders,
 * each of which includes only from those before it:
 *
 * <ol>
 *   <li>{@code base}: macros, the trace, vectors, and what guards call;
 *   <li>{@code system}: Linux, the loader, the clock, the processor and the process;
 *   <li>{@code storage}: the user's folders, and SQLite files;
 *   <li>{@code threads}: when to fork, and how a team divides loops;
 *   <li>{@code gpu}, {@code tuner}, {@code jit} and {@code profile}, which do not know each other.
 * </ol>
 *
 * <p>All is C89 with GNU extensions, for LP64 systems, and builds under {@code -Wall -Wextra
 * -pedantic -Werror}. It includes no system header, as it stands in the user's file. The C
 * library's functions are bound by assembler names, and {@code Host} lists those that a file must
 * not define itself. No entry point changes {@code errno} or the floating-point modes, or writes to
 * standard output.
 *
 * <p>Objects from different releases may be linked into one program. So all is {@code static}, but
 * for symbols that are declared by {@code POLYHEDRA_SYMBOL}, whose names hold a version. That must
 * go up with any change to what the objects share through them; {@code LibraryTest} fails until it
 * does.
 */
package dev.polyhedra.codegen.runtime.library;

/* Ends the file of a version that is compiled at run time. */
typedef void polyhedra_code(void);

/* A child may load it, or load its caller again, and must not wait for the threads of its parent. */
__attribute__((__visibility__("default"))) polyhedra_code *polyhedra_start_version(int process) {
#ifdef POLYHEDRA_FORKS
  if (polyhedra_first_process != process)
    polyhedra_first_process = 0;
#endif
  return (polyhedra_code *) polyhedra_version;
}

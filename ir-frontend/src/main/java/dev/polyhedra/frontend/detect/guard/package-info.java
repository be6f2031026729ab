/**
 * Says what the guard has to load and to test, so that the model may take memory for unchanging and
 * arrays for separate. The code generator writes the guard.
 *
 * <p>The {@code Prologue} orders the {@code Steps} that set the loaded inputs, with the {@code
 * ScanSteps} among them. {@code LoadOverlaps} finds what keeps those inputs from changing, and
 * {@code Overlaps} what keeps arrays apart from each other and from scalars.
 *
 * <p>No load faults unless the original would. A place is loaded only for the parameters at which
 * the original reads it whatever the data, and after the tests that nothing before could have
 * changed the way there. The exceptions cannot fault: a member of a variable, what a parameter is
 * declared to lead to, and a member on one page with another that has been read.
 *
 * <p>Types and alias metadata are never trusted to keep pointers apart. Only {@code restrict} on an
 * unchanged parameter is.
 */
package dev.polyhedra.frontend.detect.guard;

/**
 * Counts work in steps, behind the exported {@code Budget}. Every loop whose length the input
 * decides spends from the thread's meter, which is also where interrupts are noticed. Steps are not
 * seconds, so a cut-off is the same on every machine.
 */
package dev.polyhedra.core.meter;

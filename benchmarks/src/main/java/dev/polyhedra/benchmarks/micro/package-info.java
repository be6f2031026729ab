/**
 * JMH benchmarks of single algorithms and stages. They call internal classes, so that no parsing is
 * timed, and build each problem anew, so that nothing is remembered.
 */
package dev.polyhedra.benchmarks.micro;

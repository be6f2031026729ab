package dev.polyhedra.frontend.ir;

import java.util.List;

/** A function. The variables that it uses without declaring them are its parameters or global. */
public record IrFunction(
    String name, List<Variable> parameters, Type result, List<Stmt> body, Position position) {}

package dev.polyhedra.frontend.llvm.syntax;

import dev.polyhedra.frontend.llvm.syntax.Lexer.Kind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a module defines each name. Making it checks that the text is whole. */
final class Outline {
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
  private static final Set<String> PASSED_OVER =
      Set.of("module", "uselistorder", "uselistorder_bb", "^");

  /** The entries of a data layout that say how scalars are laid out, as they are taken to be. */
  private static final Set<String> LAYOUTS =
      Set.of("p:64:64", "p0:64:64", "i8:8", "i16:16", "i32:32", "i64:64", "f32:32", "f64:64");

  final Map<String, Global> globals = new LinkedHashMap<>();
  final Map<String, Integer> types = new HashMap<>();
  final Map<Integer, Integer> groups = new HashMap<>();
  final Map<Integer, Integer> nodes = new HashMap<>();

  String sourceFile = "";
  int flags = -1;
  boolean typedPointers;

  private final Text text;
  private final Lexer in;
  private final Reference lastGroup = new Reference("the attributes #");
  private final Reference lastNode = new Reference("the metadata !");

  /** Held back, as the triple that follows makes the better message. */
  private @Nullable MalformedModule foreignLayout;

  /** The greatest number that is referred to. Definitions come in order, so it is the last. */
  private final class Reference {
    private final String prefix;
    private int number = -1;
    private int offset;

    Reference(String prefix) {
      this.prefix = prefix;
    }

    void note() {
      if (in.number() > number) {
        number = in.number();
        offset = in.start();
      }
    }

    void requireIn(Map<Integer, Integer> defined) {
      if (number >= 0 && !defined.containsKey(number)) {
        throw text.error(offset, "the text is truncated: it lacks " + prefix + number);
      }
    }
  }

  Outline(Text text) {
    this.text = text;
    // Bitcode starts with one of these, the second if it is in a wrapper.
    if (text.content.startsWith("BC\u00c0\u00de")
        || text.content.startsWith("\u00de\u00c0\u0017\u000b")) {
      throw text.error(0, "this is LLVM bitcode; turn it into text with llvm-dis");
    }
    this.in =
        new Lexer(text, text.content.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0);
    while (in.kind() != Kind.END) {
      entity();
    }
    if (foreignLayout != null) {
      throw foreignLayout;
    }
    lastGroup.requireIn(groups);
    lastNode.requireIn(nodes);
  }

  private void entity() {
    int start = in.start();
    if (in.is("define") || in.is("declare")) {
      function();
    } else if (in.kind() == Kind.GLOBAL) {
      variable();
    } else if (in.kind() == Kind.LOCAL) {
      String name = in.takeName();
      in.expect('=');
      in.expect("type");
      types.put(name, passRest());
    } else if (in.kind() == Kind.METADATA) {
      int number = in.number();
      boolean isFlags = in.is("!llvm.module.flags");
      in.advance();
      in.expect('=');
      int offset = passRest();
      flags = isFlags ? offset : flags;
      nodes.put(number, offset);
    } else if (in.accept("attributes")) {
      int number = in.number();
      in.advance();
      in.expect('=');
      groups.put(number, passRest());
    } else if (in.accept("target")) {
      target(start);
    } else if (in.accept("source_filename")) {
      sourceFile = assignedString();
    } else if (PASSED_OVER.contains(in.peek()) || in.peek().startsWith("$")) {
      passRest();
    } else {
      throw in.expected("a definition or a declaration of LLVM IR");
    }
  }

  private void target(int start) {
    if (in.accept("triple")) {
      String triple = assignedString();
      boolean known = triple.startsWith("x86_64-") || triple.startsWith("aarch64-");
      if (!triple.isEmpty() && !(known && triple.contains("-linux") && !triple.endsWith("32"))) {
        throw text.error(
            start, "the module is for " + triple + ", not for 64-bit Linux on x86 or Arm");
      }
      return;
    }
    in.expect("datalayout");
    for (String entry : assignedString().split("-", -1)) {
      if (isForeign(entry)) {
        foreignLayout =
            text.error(start, "the module is for another target: its layout has " + entry);
      }
    }
  }

  private static boolean isForeign(String entry) {
    boolean constrained = false;
    for (String usual : LAYOUTS) {
      if (entry.equals(usual) || entry.startsWith(usual + ":")) {
        return false;
      }
      constrained |= entry.startsWith(usual.substring(0, usual.indexOf(':') + 1));
    }
    return constrained || entry.equals("E");
  }

  private String assignedString() {
    in.expect('=');
    if (in.kind() != Kind.STRING) {
      throw in.expected("a string");
    }
    return Lexer.unquote(in.take());
  }

  private void variable() {
    int start = in.start();
    String name = in.takeName();
    in.expect('=');
    while (!in.is("global") && !in.is("constant") && !in.is("alias") && !in.is("ifunc")) {
      if (in.startsLine()) {
        throw in.expected("'global' or 'constant'");
      }
      pass();
    }
    boolean isAlias = in.is("alias") || in.is("ifunc");
    Global global = new Global(isAlias ? Global.Kind.ALIAS : Global.Kind.VARIABLE, name, start);
    pass();
    passRest();
    global.end = in.previousEnd();
    globals.put(name, global);
  }

  private void function() {
    int start = in.start();
    boolean hasBody = in.is("define");
    while (in.kind() != Kind.GLOBAL) {
      pass();
    }
    Global.Kind kind = hasBody ? Global.Kind.DEFINITION : Global.Kind.DECLARATION;
    Global function = new Global(kind, in.takeName(), start);
    if (hasBody) {
      while (!in.is('{') || in.depth() > 0) {
        pass();
      }
      function.bodyStart = in.start();
      do {
        pass();
      } while (in.depth() > 0);
    } else {
      passRest();
    }
    function.end = in.previousEnd();
    globals.put(function.name, function);
  }

  /** Passes all up to the end of a line on which no bracket is open. Returns where that starts. */
  private int passRest() {
    int start = in.start();
    do {
      pass();
    } while (in.depth() > 0 || !in.startsLine());
    return start;
  }

  private void pass() {
    switch (in.kind()) {
      case END -> throw in.expected("the rest of a definition");
      case HASH -> lastGroup.note();
      case METADATA -> lastNode.note();
      default -> typedPointers |= in.is('*');
    }
    in.advance();
  }
}

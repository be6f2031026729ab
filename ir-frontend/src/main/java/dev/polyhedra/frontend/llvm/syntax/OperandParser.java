package dev.polyhedra.frontend.llvm.syntax;

import dev.polyhedra.frontend.llvm.syntax.Lexer.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Parses types, attributes and values. */
class OperandParser {
  static final Set<String> CASTS =
      words(
          "trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr bitcast addrspacecast");

  private static final Map<String, Integer> FLOATING_BITS =
      Map.of("half", 16, "bfloat", 16, "float", 32, "double", 64, "x86_fp80", 80, "fp128", 128);
  private static final Set<String> OTHER_TYPES =
      words("label metadata token opaque x86_mmx x86_amx ppc_fp128 target");
  private static final Set<String> LITERALS =
      words("true false null none undef poison zeroinitializer");

  /** What else starts a value, and is kept as text. */
  private static final Set<String> OTHER_VALUES =
      words(
          "c asm splat blockaddress dso_local_equivalent no_cfi ptrauth add sub mul shl lshr ashr and or xor"
              + " udiv sdiv urem srem icmp fcmp select extractelement insertelement shufflevector");

  private static final int MAX_DIGITS = 20_000;

  final LlvmModule module;
  final Lexer in;

  OperandParser(LlvmModule module, Lexer in) {
    this.module = module;
    this.in = in;
  }

  static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }

  /** Called for each use of a local name, whose value is a {@link Value.Constant} until then. */
  void resolveLater(Use use) {
    throw module.error(use.start, "a constant cannot use " + use.value);
  }

  final LlvmType type() {
    int start = in.start();
    LlvmType type = innermostType();
    for (int suffixes = 0; !in.startsLine(); suffixes++) {
      if (suffixes > Lexer.MAX_DEPTH) {
        throw in.error("a type is nested more than " + Lexer.MAX_DEPTH + " deep");
      } else if (in.accept('*')) {
        type = LlvmType.scalar(LlvmType.Kind.POINTER, in.since(start), 64);
      } else if (in.accept("addrspace")) {
        in.takeGroup();
        in.accept('*');
        type = LlvmType.UNKNOWN.named(in.since(start));
      } else if (in.is('(')) {
        in.takeGroup();
        type = LlvmType.function(in.since(start), type);
      } else {
        break;
      }
    }
    return type;
  }

  private LlvmType innermostType() {
    int start = in.start();
    if (in.accept("ptr")) {
      return LlvmType.POINTER;
    } else if (in.kind() == Kind.LOCAL) {
      String name = in.takeName();
      // What a typed pointer points to does not matter, and may hold that pointer.
      LlvmType named = in.is('*') ? LlvmType.UNKNOWN : module.namedType(name);
      if (named == null) {
        throw module.error(start, "the type " + name + " is not defined");
      }
      return named;
    } else if (in.accept('[')) {
      long length = in.takeInteger();
      in.expect("x");
      LlvmType element = type();
      in.expect(']');
      return LlvmType.array(in.since(start), length, element);
    } else if (in.is('{')) {
      List<LlvmType> members = members();
      return LlvmType.struct(in.since(start), members, false);
    } else if (in.is('<')) {
      return packedOrVector();
    } else if (!isTypeWord()) {
      throw in.expected("a type");
    }
    String word = in.take();
    if (word.charAt(0) == 'i') {
      return LlvmType.scalar(LlvmType.Kind.INTEGER, word, Metadata.number(word.substring(1)));
    } else if (word.equals("target")) {
      in.takeGroup();
    }
    Integer bits = FLOATING_BITS.get(word);
    if (bits != null) {
      return LlvmType.scalar(LlvmType.Kind.FLOATING, word, bits);
    }
    return word.equals("void") ? LlvmType.VOID : LlvmType.UNKNOWN.named(in.since(start));
  }

  private LlvmType packedOrVector() {
    int start = in.start();
    in.expect('<');
    if (in.is('{')) {
      List<LlvmType> members = members();
      in.expect('>');
      return LlvmType.struct(in.since(start), members, true);
    }
    while (!in.accept('>')) {
      in.takeGroup();
    }
    return LlvmType.UNKNOWN.named(in.since(start));
  }

  private List<LlvmType> members() {
    List<LlvmType> members = new ArrayList<>();
    in.expect('{');
    if (!in.is('}')) {
      do {
        members.add(type());
      } while (in.accept(','));
    }
    in.expect('}');
    return members;
  }

  private boolean isTypeWord() {
    String word = in.peek();
    return word.equals("ptr")
        || word.equals("void")
        || (word.startsWith("i") && Metadata.number(word.substring(1)) > 0)
        || FLOATING_BITS.containsKey(word)
        || OTHER_TYPES.contains(word);
  }

  /** Reads the keywords that come before a type. */
  final void keywordsBeforeType(Attributes into) {
    while ((in.kind() == Kind.WORD && !isTypeWord()) || in.kind() == Kind.STRING) {
      attribute(into);
    }
  }

  /** Passes over the keywords that come before a value. */
  final void skipKeywordsBeforeValue() {
    Attributes attributes = new Attributes();
    while ((in.kind() == Kind.WORD && !isValueWord()) || in.kind() == Kind.STRING) {
      attribute(attributes);
    }
  }

  /** Reads a keyword with its argument, or a reference to a group of them. */
  final void attribute(Attributes into) {
    if (in.kind() == Kind.HASH) {
      into.putAll(module.group(in.number()));
      in.advance();
      return;
    }
    String name = Lexer.unquote(in.take());
    String argument = "";
    if (in.is('(') && in.start() == in.previousEnd()) {
      String group = in.takeGroup();
      argument = group.substring(1, group.length() - 1);
    } else if (in.accept('=')
        || name.equals("align")
        || name.equals("cc")
        || name.equals("section")) {
      argument = Lexer.unquote(in.take());
    }
    into.put(name, argument);
  }

  private boolean isValueWord() {
    String word = in.peek();
    return isLiteral(word)
        || word.equals("getelementptr")
        || CASTS.contains(word)
        || OTHER_VALUES.contains(word);
  }

  private static boolean isLiteral(String word) {
    char first = word.charAt(0);
    return (first >= '0' && first <= '9')
        || first == '-'
        || first == '+'
        || word.startsWith("0x", 1)
        || LITERALS.contains(word);
  }

  final Use typedValue() {
    return value(type());
  }

  final Use value(LlvmType type) {
    int start = in.start();
    if (in.kind() == Kind.LOCAL) {
      Use use = new Use(new Value.Constant(type, in.takeName()), start, in.previousEnd());
      resolveLater(use);
      return use;
    }
    return new Use(constant(type), start, in.previousEnd());
  }

  private Value constant(LlvmType type) {
    int start = in.start();
    if (in.kind() == Kind.GLOBAL) {
      String name = in.takeName();
      Global global = module.global(name);
      if (global == null) {
        throw module.error(start, name + " is not defined: the text may be truncated");
      }
      return global;
    } else if (in.is('[') || in.is('{')) {
      return aggregate(type);
    } else if (in.is('<')) {
      return new Value.Constant(type, in.takeGroup());
    } else if (in.kind() != Kind.WORD || !isValueWord()) {
      throw in.expected("a value");
    }
    if (in.peek().length() > MAX_DIGITS) {
      throw in.error("a number has more than " + MAX_DIGITS + " digits");
    }
    String word = in.take();
    if (word.equals("getelementptr") || CASTS.contains(word)) {
      return expression(new Instruction(word, start), type);
    } else if (!isLiteral(word)) {
      while (in.kind() == Kind.WORD) {
        in.advance();
      }
      in.takeGroup();
      if (word.equals("asm")) {
        in.expect(',');
        in.advance();
      }
    }
    return new Value.Constant(type, in.since(start));
  }

  private Value aggregate(LlvmType type) {
    int start = in.start();
    int outer = in.depth();
    List<Value> elements = new ArrayList<>();
    in.advance();
    while (!in.is(']') && !in.is('}')) {
      elements.add(typedValue().value);
      in.accept(',');
    }
    in.advance();
    boolean fits = in.depth() == outer && elements.size() == type.count() && type.bytes() >= 0;
    return new Value.Constant(type, in.since(start), fits ? elements : List.of());
  }

  private Instruction expression(Instruction made, LlvmType type) {
    made.flags = new Attributes();
    while (in.kind() == Kind.WORD) {
      attribute(made.flags);
    }
    in.expect('(');
    if (made.is("getelementptr")) {
      made.subject = type();
      while (in.accept(',')) {
        in.accept("inrange");
        made.uses.add(typedValue());
      }
      if (made.uses.isEmpty()) {
        throw in.expected("an address");
      }
    } else {
      made.uses.add(typedValue());
      in.expect("to");
      type();
    }
    in.expect(')');
    made.type = type;
    made.end = in.previousEnd();
    made.name = in.since(made.start);
    Verifier.checkTypes(module, made);
    return made;
  }
}

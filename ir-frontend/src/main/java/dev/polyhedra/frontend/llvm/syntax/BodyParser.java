package dev.polyhedra.frontend.llvm.syntax;

import dev.polyhedra.frontend.llvm.syntax.Lexer.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Parses the blocks of a function. An instruction ends with its line, but for known clauses. */
final class BodyParser extends OperandParser {

  private static final Set<String> TERMINATORS =
      words(
          "ret br switch indirectbr invoke callbr resume unreachable catchswitch catchret cleanupret");

  /** These start another instruction even within a line, where they must not pass for keywords. */
  private static final Set<String> EFFECTS = words("store call tail fence");

  private static final Set<String> CLAUSES = words("to unwind cleanup catch filter");

  static final String INTRINSIC = "@llvm.";

  private final Global function;
  private final List<Block> blocks = new ArrayList<>();
  private final List<Instruction> instructions = new ArrayList<>();
  private final Map<String, Block> labels = new LinkedHashMap<>();
  private final Map<String, Value> values = new HashMap<>();
  private final List<Use> unresolved = new ArrayList<>();
  private final Map<String, Integer> described = new HashMap<>();
  private int unnamed;

  BodyParser(LlvmModule module, Global function) {
    super(module, module.lexer(function.bodyStart));
    this.function = function;
  }

  Body parse() {
    for (Value.Argument parameter : function.parameters) {
      define(parameter.toString(), parameter);
    }
    in.expect('{');
    do {
      block();
    } while (!in.is('}') && !in.is("uselistorder"));
    resolve();
    for (Block block : blocks) {
      Verifier.check(module, block);
    }
    markIdleRestores();
    Map<Value, Integer> variables = new HashMap<>();
    for (Map.Entry<String, Integer> entry : described.entrySet()) {
      variables.put(values.get(entry.getKey()), entry.getValue());
    }
    return new Body(function, blocks, instructions, variables);
  }

  @Override
  void resolveLater(Use use) {
    unresolved.add(use);
  }

  private void define(String name, Value value) {
    count(name);
    if (values.put(name, value) != null) {
      throw in.error(name + " is defined twice");
    }
  }

  private void count(String name) {
    unnamed = Math.max(unnamed, Metadata.number(name.substring(1)) + 1);
  }

  private Block blockNamed(String name, int offset) {
    Block block = labels.get(name);
    if (block == null) {
      block = new Block(name, offset);
      labels.put(name, block);
    }
    return block;
  }

  private void block() {
    int start = in.start();
    String name = "%" + unnamed;
    if (in.isLabel()) {
      name = "%" + in.takeName();
      in.advance();
    }
    count(name);
    Block block = blockNamed(name, start);
    if (block.index >= 0) {
      throw module.error(start, name + " is defined twice");
    }
    block.index = blocks.size();
    block.start = start;
    blocks.add(block);
    Instruction last;
    do {
      while (in.kind() == Kind.HASH) {
        in.advance();
        debugRecord();
      }
      last = instruction();

      last.block = block;
      last.index = instructions.size();
      instructions.add(last);
      block.instructions.add(last);
    } while (!TERMINATORS.contains(last.opcode));
    for (Label label : last.labels) {
      List<Block> before = label.block().predecessors;
      if (before.isEmpty() || !before.get(before.size() - 1).equals(block)) {
        before.add(block);
        block.successors.add(label.block());
      }
    }
  }

  /** Notes the variable in the arguments of a debug record or intrinsic: a value, then a node. */
  private void debugRecord() {
    int outer = in.depth();
    in.expect('(');
    String last = "";
    while (in.depth() > outer + 1 || (in.depth() > outer && !in.is(','))) {
      last = in.kind() == Kind.LOCAL ? in.takeName() : in.take();
    }
    if (in.depth() > outer) {
      in.advance();
      in.accept("metadata");
      described.putIfAbsent(last, in.number());
    }
    while (in.depth() > outer) {
      in.advance();
    }
  }

  private Instruction instruction() {
    int start = in.start();
    String name = "";
    if (in.kind() == Kind.LOCAL) {
      name = in.takeName();
      in.expect('=');
    }
    if (in.is("tail") || in.is("notail") || in.is("musttail")) {
      in.advance();
    }
    if (in.kind() != Kind.WORD || in.isLabel()) {
      throw in.expected("an instruction");
    }
    Instruction made = new Instruction(in.take(), start);
    made.flags = new Attributes();
    operands(made);
    rest(made);
    made.end = in.previousEnd();
    boolean hasValue = made.type != LlvmType.VOID && made.type != LlvmType.UNKNOWN;
    made.name = name.isEmpty() && hasValue ? "%" + unnamed : name;
    if (!made.name.isEmpty()) {
      define(made.name, made);
    }
    return made;
  }

  private void operands(Instruction made) {
    switch (made.opcode) {
      case "icmp", "fcmp" -> {
        LlvmType compared = pair(made);
        made.type = compared.kind() == LlvmType.Kind.OTHER ? LlvmType.UNKNOWN : LlvmType.I1;
      }
      case "fneg", "freeze" -> made.type = list(made, 1);
      case "select" -> {
        list(made, 2);
        in.expect(',');
        made.type = list(made, 1);
      }
      case "store" -> list(made, 2);
      case "load", "alloca", "getelementptr" -> memory(made);
      case "extractvalue", "insertvalue" -> aggregate(made);
      case "phi" -> phi(made);
      case "call", "invoke" -> call(made);
      case "br", "switch" -> branch(made);
      case "ret" -> {
        LlvmType result = type();
        if (result != LlvmType.VOID) {
          made.uses.add(value(result));
        }
      }
      case "landingpad" -> made.type = type();
      default -> {
        if (Verifier.isBinary(made.opcode)) {
          made.type = pair(made);
        } else if (CASTS.contains(made.opcode)) {
          list(made, 1);
          in.expect("to");
          made.type = type();
        } else {
          made.type = LlvmType.UNKNOWN;
        }
      }
    }
  }

  /** Reads flags and two values of one type, which it returns. */
  private LlvmType pair(Instruction made) {
    LlvmType type = list(made, 1);
    in.expect(',');
    made.uses.add(value(type));
    return type;
  }

  /** Reads flags and values that each have their type. Returns that of the first. */
  private LlvmType list(Instruction made, int count) {
    keywordsBeforeType(made.flags);
    LlvmType first = type();
    made.uses.add(value(first));
    for (int at = 1; at < count; at++) {
      in.expect(',');
      made.uses.add(typedValue());
    }
    return first;
  }

  private void memory(Instruction made) {
    keywordsBeforeType(made.flags);
    made.subject = type();
    made.type = made.is("load") ? made.subject : LlvmType.POINTER;
    while (in.accept(',') && in.kind() != Kind.METADATA && !in.is("align") && !in.is("addrspace")) {
      LlvmType type = type();
      made.uses.add(value(type));
      if (type.kind() == LlvmType.Kind.OTHER && made.is("getelementptr")) {
        made.type = LlvmType.UNKNOWN;
      }
    }
    if (made.uses.isEmpty() && !made.is("alloca")) {
      throw in.expected("an address");
    }
  }

  private void aggregate(Instruction made) {
    made.type = list(made, made.is("insertvalue") ? 2 : 1);
    made.indices = new ArrayList<>();
    while (in.accept(',') && in.kind() == Kind.WORD) {
      long index = in.takeInteger();
      made.indices.add(index);
      if (made.is("extractvalue")) {
        List<LlvmType> parts = made.type.elements();
        long part = made.type.kind() == LlvmType.Kind.ARRAY ? 0 : index;
        made.type = part >= 0 && part < parts.size() ? parts.get((int) part) : LlvmType.UNKNOWN;
      }
    }
  }

  private void phi(Instruction made) {
    keywordsBeforeType(made.flags);
    made.type = type();
    made.incoming = new HashMap<>(4);
    while (in.accept('[')) {
      Use use = value(made.type);
      made.uses.add(use);
      in.expect(',');
      label(made);
      made.incoming.putIfAbsent(made.labels.get(made.labels.size() - 1).block(), use);
      in.expect(']');
      in.accept(',');
    }
  }

  private void call(Instruction made) {
    keywordsBeforeType(made.flags);
    LlvmType type = type();
    made.type = type.kind() == LlvmType.Kind.FUNCTION ? type.elements().get(0) : type;
    made.uses.add(value(LlvmType.POINTER));
    String callee = made.operand(0).toString();
    if (callee.startsWith(INTRINSIC) && made.is("call")) {
      int end = callee.indexOf('.', INTRINSIC.length());
      made.intrinsic = callee.substring(INTRINSIC.length(), end < 0 ? callee.length() : end);
    }
    if (made.intrinsic.equals("dbg")) {
      debugRecord();
      return;
    }
    in.expect('(');
    while (!in.accept(')')) {
      int start = in.start();
      if (in.is("metadata") || in.is("...")) {
        while (!in.is(',') && !in.is(')')) {
          in.takeGroup();
        }
        Value text = new Value.Constant(LlvmType.UNKNOWN, in.since(start));
        made.uses.add(new Use(text, start, in.previousEnd()));
      } else {
        LlvmType argument = type();
        skipKeywordsBeforeValue();
        made.uses.add(value(argument));
      }
      if (!in.is(')')) {
        in.expect(',');
      }
    }
  }

  private void branch(Instruction made) {
    if (!in.is("label")) {
      made.uses.add(typedValue());
      in.expect(',');
    }
    in.expect("label");
    label(made);
    if (made.is("switch")) {
      in.expect('[');
      while (!in.accept(']')) {
        made.uses.add(typedValue());
        furtherTarget(made);
      }
    } else if (!made.uses.isEmpty()) {
      furtherTarget(made);
    }
  }

  private void furtherTarget(Instruction made) {
    in.expect(',');
    in.expect("label");
    label(made);
  }

  private void label(Instruction made) {
    int start = in.start();
    if (in.kind() != Kind.LOCAL) {
      throw in.expected("the name of a block");
    }
    if (made.labels.isEmpty()) {
      made.labels = new ArrayList<>(2);
    }
    made.labels.add(new Label(blockNamed(in.takeName(), start), start, in.previousEnd()));
  }

  /** Reads keywords and metadata, and whatever else there is for the names that it mentions. */
  private void rest(Instruction made) {
    while (in.depth() > 1 || !endsInstruction()) {
      if (in.accept("label")) {
        label(made);
      } else if (in.kind() == Kind.METADATA) {
        String kind = in.take();
        if (in.kind() == Kind.METADATA && in.number() >= 0) {
          made.attachments =
              made.attachments == Attributes.NONE ? new Attributes() : made.attachments;
          made.attachments.put(kind, in.take().substring(1));
        }
      } else if (in.kind() == Kind.LOCAL) {
        mention(made);
      } else if (in.kind() == Kind.WORD || in.kind() == Kind.HASH) {
        attribute(made.flags);
      } else {
        in.advance();
      }
    }
  }

  private boolean endsInstruction() {
    String word = in.kind() == Kind.WORD && !in.isLabel() ? in.peek() : "";
    return in.is('}')
        || (in.startsLine()
            ? !CLAUSES.contains(word)
            : TERMINATORS.contains(word) || EFFECTS.contains(word));
  }

  private void mention(Instruction made) {
    if (module.namedType(in.peek()) != null && !values.containsKey(in.peek())) {
      in.advance();
    } else {
      made.uses.add(value(LlvmType.UNKNOWN));
      made.flags.put(Instruction.FURTHER_OPERANDS, "");
    }
  }

  private void resolve() {
    for (Block block : labels.values()) {
      if (block.index < 0) {
        throw module.error(block.start, "the block " + block + " is not defined");
      }
    }
    for (Use use : unresolved) {
      Value value = values.get(use.value.toString());
      if (value == null) {
        throw module.error(use.start, use.value + " is not defined");
      } else if (value instanceof Instruction made && isVaguer(made.type, use.value.type())) {
        made.type = use.value.type();
      } else if (Verifier.differ(value.type(), use.value.type())) {
        throw module.error(use.start, value + " is not of type " + use.value.type());
      }
      use.value = value;
    }
    for (Instruction user : instructions) {
      for (Use use : user.uses) {
        if (use.value instanceof Instruction used && !used.isConstant()) {
          used.users.add(user);
        }
      }
    }
  }

  /** Flang saves the stack around blocks and calls, even if it has moved their objects away. */
  private void markIdleRestores() {
    List<Instruction> saves = new ArrayList<>();
    for (Instruction made : instructions) {
      if (made.is("alloca") && (made.block().index > 0 || !saves.isEmpty())) {
        return;
      } else if (made.intrinsic.equals("stacksave")) {
        saves.add(made);
      }
    }
    for (Instruction save : saves) {
      for (Instruction user : save.users) {
        if (user.intrinsic.equals("stackrestore")) {
          user.flags.put(Instruction.FREES_NOTHING, "");
        }
      }
    }
  }

  /** The text of some instructions does not spell out their types, but that of their uses does. */
  private static boolean isVaguer(LlvmType own, LlvmType used) {
    return own == LlvmType.UNKNOWN
        || (own == LlvmType.POINTER && used.kind() == LlvmType.Kind.POINTER);
  }
}

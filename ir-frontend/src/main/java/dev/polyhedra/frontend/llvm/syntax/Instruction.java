package dev.polyhedra.frontend.llvm.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An instruction, or a constant expression. Operands and labels are in the order of the text: a
 * call's function comes first, and a phi node has a label for each operand. Of an instruction whose
 * form is not known, they are all the values and blocks of the function that it mentions.
 */
public final class Instruction implements Value {
  /** The flag of one that names values outside of its usual form, as in an operand bundle. */
  public static final String FURTHER_OPERANDS = "further operands";

  /** The flag of a call of {@code llvm.stackrestore} in a function whose stack has not grown. */
  public static final String FREES_NOTHING = "frees nothing";

  final String opcode;
  final int start;
  final List<Use> uses = new ArrayList<>(2);
  final List<Instruction> users = new ArrayList<>(1);
  List<Label> labels = List.of();
  Map<Block, Use> incoming = Map.of();
  String name = "";
  String intrinsic = "";
  LlvmType type = LlvmType.VOID;
  LlvmType subject = LlvmType.UNKNOWN;
  Attributes flags = Attributes.NONE;
  Attributes attachments = Attributes.NONE;
  List<Long> indices = List.of();
  @Nullable Block block;
  int index;
  int end;

  Instruction(String opcode, int start) {
    this.opcode = opcode;
    this.start = start;
  }

  /** Returns what it does: {@code add}, {@code call}. */
  public String opcode() {
    return opcode;
  }

  /** Returns whether it has that opcode. */
  public boolean is(String word) {
    return opcode.equals(word);
  }

  /** Returns whether it has a keyword: a flag, a predicate, {@code volatile}, an attribute. */
  public boolean has(String flag) {
    return flags.has(flag);
  }

  /** Returns whether a load or a store promises less alignment than its type usually has. */
  public boolean isUnderAligned() {
    String promised = is("load") || is("store") ? flags.get("align") : null;
    LlvmType moved = promised != null && is("store") ? operand(0).type() : type;
    int bytes = promised == null ? -1 : Metadata.number(promised);
    return bytes > 0 && bytes < moved.alignment();
  }

  @Override
  public LlvmType type() {
    return type;
  }

  /** Returns the type that an {@code alloca} holds, or a {@code getelementptr} steps over. */
  public LlvmType subject() {
    return subject;
  }

  /** Returns the indices of {@code extractvalue} or {@code insertvalue}. */
  public List<Long> indices() {
    return indices;
  }

  /** Returns the operands, with their places. */
  public List<Use> uses() {
    return uses;
  }

  /** Returns an operand. */
  public Value operand(int position) {
    return uses.get(position).value;
  }

  /** Returns the blocks that it names, with their places. */
  public List<Label> labels() {
    return labels;
  }

  /** Returns the value of a phi node for a predecessor. */
  public Value incoming(Block predecessor) {
    Use use = incoming.get(predecessor);
    if (use == null) {
      throw new IllegalArgumentException(this + " has no value for " + predecessor);
    }
    return use.value;
  }

  /** Returns the instructions that use it, once for each use. Metadata does not count. */
  public List<Instruction> users() {
    return users;
  }

  /** Returns the function that a call or an {@code invoke} names, or null. */
  public @Nullable Global callee() {
    return (is("call") || is("invoke")) && operand(0) instanceof Global function ? function : null;
  }

  /**
   * Returns the word after {@code llvm.} in the name of a called intrinsic, or the empty string.
   */
  public String intrinsic() {
    return intrinsic;
  }

  /** Returns the number of the node that is attached as, say, {@code !dbg}; or -1. */
  public int attachment(String kind) {
    String number = attachments.get(kind);
    return number == null ? -1 : Integer.parseInt(number);
  }

  /** Returns whether it is a constant expression, which lies in no block. */
  public boolean isConstant() {
    return block == null;
  }

  /** Returns the block that it lies in. */
  public Block block() {
    return Objects.requireNonNull(block);
  }

  /** Returns how many instructions of its function come before it in the text. */
  public int index() {
    return index;
  }

  /** Returns the offset of its first character, which is that of its name if it has one. */
  public int start() {
    return start;
  }

  /** Returns the offset after its last character, with its metadata. */
  public int end() {
    return end;
  }

  @Override
  public String toString() {
    return name;
  }
}

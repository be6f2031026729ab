package dev.polyhedra.frontend.llvm.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.polyhedra.frontend.ir.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A module of textual LLVM IR. One pass finds where everything is defined; a type, a header, a body
 * or a node of metadata is parsed when it is asked for. Not safe to share between threads.
 */
public final class LlvmModule {
  /** A type that is defined through more names than this has no layout. */
  private static final int MAX_TYPE_DEPTH = 40;

  /** Reading and rewriting take about six times a module's size in memory. */
  private static final int MAX_BYTES = 200 << 20;

  private final Text text;
  private final Outline outline;
  private final Map<String, LlvmType> types = new HashMap<>();
  private final Map<Integer, Attributes> groups = new HashMap<>();
  private int typeDepth;

  private LlvmModule(Text text) {
    this.text = text;
    this.outline = new Outline(text);
  }

  /**
   * Reads a module, whose bytes are given as ISO-8859-1.
   *
   * @throws MalformedModule if it is bitcode, truncated, for another target, or no module at all
   */
  public static LlvmModule parse(String file, String content) {
    return new LlvmModule(new Text(file, content));
  }

  /**
   * Reads a file.
   *
   * @throws IOException if it cannot be read, or is too large
   * @throws MalformedModule as {@link #parse} does
   */
  public static LlvmModule read(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException(file + (Files.exists(file) ? ": not a file" : ": no such file"));
    } else if (!Files.isReadable(file)) {
      throw new IOException(file + ": permission denied");
    } else if (Files.size(file) > MAX_BYTES) {
      throw new IOException(
          file + ": the module has more than " + (MAX_BYTES >> 20) + " MB; split it");
    }
    return parse(file.toString(), Files.readString(file, ISO_8859_1));
  }

  /** Returns the text that all offsets refer to. */
  public String text() {
    return text.content;
  }

  /** Returns the line and column of an offset. */
  public Position position(int offset) {
    return text.position(offset);
  }

  /** Returns the {@code source_filename}, or the empty string. */
  public String sourceFile() {
    return outline.sourceFile;
  }

  /** Returns whether the module writes {@code i8*} and not {@code ptr}. */
  public boolean hasTypedPointers() {
    return outline.typedPointers;
  }

  /** Returns the functions that have bodies, in the order of the text. */
  public List<Global> definitions() {
    return resolved(Global.Kind.DEFINITION);
  }

  /** Returns the aliases, in the order of the text. */
  public List<Global> aliases() {
    return resolved(Global.Kind.ALIAS);
  }

  private List<Global> resolved(Global.Kind kind) {
    List<Global> found = new ArrayList<>();
    for (Global global : outline.globals.values()) {
      if (global.kind == kind) {
        found.add(withHeader(global));
      }
    }
    return found;
  }

  /** Returns what has a name, which is given as the text spells it, with its sigil; or null. */
  public @Nullable Global global(String name) {
    Global global = outline.globals.get(name);
    if (global == null && name.startsWith(BodyParser.INTRINSIC)) {
      // Newer versions of LLVM take an intrinsic without its declaration.
      global = new Global(Global.Kind.DECLARATION, name, 0);
      global.parsed = true;
      outline.globals.put(name, global);
    }
    return global == null ? null : withHeader(global);
  }

  private Global withHeader(Global global) {
    if (!global.parsed) {
      global.parsed = true;
      new HeaderParser(this, lexer(global.start)).parse(global);
    }
    return global;
  }

  /**
   * Parses the body of a definition, anew at each call.
   *
   * @throws MalformedModule if it cannot be read
   */
  public Body body(Global function) {
    return new BodyParser(this, function).parse();
  }

  /** Returns a node of metadata; an empty tuple if there is none of that number. */
  public Metadata metadata(int number) {
    Integer offset = outline.nodes.get(number);
    return offset == null ? Metadata.NONE : new HeaderParser(this, lexer(offset)).metadata();
  }

  /** Returns the value of a module flag such as {@code PIC Level}, as {@code i32 2}; or "". */
  public String flag(String name) {
    if (outline.flags >= 0) {
      for (String item : new HeaderParser(this, lexer(outline.flags)).metadata().items()) {
        List<String> flag = metadata(Metadata.number(item)).items();
        if (flag.size() == 3 && flag.get(1).equals(name)) {
          return flag.get(2);
        }
      }
    }
    return "";
  }

  Outline outline() {
    return outline;
  }

  Lexer lexer(int offset) {
    return new Lexer(text, offset);
  }

  MalformedModule error(int offset, String problem) {
    return text.error(offset, problem);
  }

  Attributes group(int number) {
    Attributes group = groups.get(number);
    if (group == null) {
      Integer offset = outline.groups.get(number);
      group = offset == null ? Attributes.NONE : new HeaderParser(this, lexer(offset)).group();
      groups.put(number, group);
    }
    return group;
  }

  /** Returns the type that has a name, or null. One that holds itself has no layout. */
  @Nullable LlvmType namedType(String name) {
    LlvmType type = types.get(name);
    Integer offset = outline.types.get(name);
    if (type == null && offset != null) {
      type = LlvmType.UNKNOWN.named(name);
      types.put(name, type);
      if (typeDepth < MAX_TYPE_DEPTH) {
        typeDepth++;
        try {
          type = new OperandParser(this, lexer(offset)).type().named(name);
        } finally {
          typeDepth--;
        }
        types.put(name, type);
      }
    }
    return type;
  }
}

package dev.polyhedra.cli.driver;

import dev.polyhedra.cli.system.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The command with which a running program has its nests compiled: the build's compiler and flags,
 * less those that concern the user's source, the kind of output, or the place of the build.
 */
final class JitCompiler {
  /** How the flags start that are left out. */
  private static final List<String> LEFT_OUT =
      List.of(
          ("-I -D -U -A -i -undef --include --imacros --define-macro --undefine-macro -Wp,"
                  + " -Xpreprocessor -fpreprocessed -L -T -u -e -z -rpath --library-directory -flto"
                  + " -fwhole-program -fdebug-prefix-map -ffile-prefix-map -fmacro-prefix-map"
                  + " -fdebug-compilation-dir -ffile-compilation-dir -frandom-seed -dump")
              .split(" "));

  private static final Set<String> KINDS_OF_OUTPUT =
      Set.of("-static --static -static-pie -shared -pie -no-pie -r -rdynamic".split(" "));

  /** How the flags start that name a file or a folder which the compile needs. */
  private static final List<String> WITH_PATH =
      List.of(
          ("-B --sysroot -specs --specs --config --gcc-toolchain --gcc-install-dir -resource-dir"
                  + " --ld-path -fplugin= -fpass-plugin= -fprofile-use= -fprofile-instr-use="
                  + " -fprofile-sample-use= -fsanitize-ignorelist= -fsanitize-blacklist=")
              .split(" "));

  private JitCompiler() {}

  /** Returns the command for a source that is read as C. */
  static List<String> ofC(CompilerCommand command) {
    List<String> front = command.frontEnd();
    List<String> words = located(command.compiler());
    for (Argument flag : Argument.parse(front.subList(command.compiler().size(), front.size()))) {
      boolean forcesHeader = flag.name().equals("-Xclang") && flag.value().startsWith("-include");
      if (!flag.startsWithAny(LEFT_OUT)
          && !KINDS_OF_OUTPUT.contains(flag.name())
          && !forcesHeader) {
        words.addAll(adapted(flag));
      }
    }
    return words;
  }

  /** Returns the command for a source that is read as LLVM IR, whose new code is C. */
  static List<String> ofIr(CompilerCommand command) throws IOException {
    List<String> words = located(LlvmCompiler.compilerOfC(command));
    for (Argument flag : Argument.parse(command.machineFlags())) {
      words.addAll(adapted(flag));
    }
    return words;
  }

  /** Returns a flag's words for a compile that runs in another folder, and without LTO. */
  private static List<String> adapted(Argument flag) {
    List<String> words = new ArrayList<>(flag.words());
    String last = words.get(words.size() - 1);
    int start = words.size() > 1 ? 0 : last.startsWith("-B") ? 2 : last.indexOf('=') + 1;
    File file = new File(last.substring(start));
    if (flag.startsWithAny(WITH_PATH) && !file.isAbsolute() && file.exists()) {
      words.set(words.size() - 1, last.substring(0, start) + file.getAbsolutePath());
    } else if (last.matches("-fsanitize=(.*,)?cfi.*")) {
      words.add("-fno-sanitize=cfi");
    }
    return words;
  }

  /** A link is not followed, as a compiler goes by the name that it is called by. */
  private static List<String> located(List<String> compiler) {
    boolean isCached = compiler.size() > 1 && Programs.isCache(compiler.get(0));
    List<String> words = new ArrayList<>(compiler.subList(isCached ? 1 : 0, compiler.size()));
    for (int k = 0; k < words.size(); k++) {
      Path file = k == 0 || words.get(k).contains("/") ? Programs.locate(words.get(k)) : null;
      if (file != null) {
        words.set(k, file.toString());
      }
    }
    return words;
  }
}

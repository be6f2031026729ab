package dev.polyhedra.cli.usage;

import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.StringTokenizer;

/**
 * The arguments of one subcommand, parsed in the GNU style: {@code --name=value} or {@code --name
 * value}, {@code -Xvalue} or {@code -X value}, in any order among the operands, up to {@code --}.
 * The options of {@code cc} end at its first operand, the compiler.
 */
public final class Invocation {
  /** One use of an option. The value is empty if it has none. */
  public record Setting(Option option, String value) {}

  private final List<Setting> settings = new ArrayList<>();
  private final List<String> operands = new ArrayList<>();
  private final List<String> afterDashes = new ArrayList<>();

  /** Takes the arguments that follow the subcommand's name. */
  public Invocation(Subcommand subcommand, List<String> arguments) {
    Set<Option> options = subcommand.options();
    Deque<String> rest = new ArrayDeque<>(arguments);
    while (!rest.isEmpty()) {
      String word = rest.remove();
      if (word.equals("--")) {
        (subcommand == Subcommand.TRY ? afterDashes : operands).addAll(rest);
        break;
      } else if (word.startsWith("-") && !word.equals("-")) {
        settings.add(setting(options, word, rest));
      } else {
        operands.add(word);
        if (subcommand == Subcommand.CC) {
          operands.addAll(rest);
          break;
        }
      }
    }
  }

  private static Setting setting(Set<Option> options, String word, Deque<String> rest) {
    for (Option option : options) {
      for (String name : option.names()) {
        String joined = name.length() == 2 ? name : name + "=";
        if (word.equals(name) && !option.needsValue()) {
          return new Setting(option, "");
        } else if (word.equals(name)) {
          if (rest.isEmpty()) {
            throw new UsageException(name + " needs a value: " + option.label());
          }
          return new Setting(option, rest.remove());
        } else if (option.takesValue() && word.startsWith(joined)) {
          return new Setting(option, word.substring(joined.length()));
        }
      }
    }
    boolean forCompiler = options.contains(Option.COMPILER_FLAGS) && !word.startsWith("--");
    String hint = forCompiler ? " (the compiler's own flags go in --cflags)" : "";
    throw new UsageException("unknown option '" + word + "'" + hint);
  }

  /** Returns whether the option is given. */
  public boolean has(Option option) {
    return !values(option).isEmpty();
  }

  /** Returns the value that the option was last given, or else {@code fallback}. */
  public String value(Option option, String fallback) {
    List<String> values = values(option);
    return values.isEmpty() ? fallback : values.get(values.size() - 1);
  }

  /** Returns the option's value, which must be one of its choices. */
  public String choice(Option option, String fallback) {
    String value = value(option, fallback);
    List<String> choices = option.choices();
    if (!choices.contains(value)) {
      throw new UsageException(
          option.spelling() + " needs " + String.join(" or ", choices) + ", not '" + value + "'");
    }
    return value;
  }

  /** Returns the positive number that the option was last given, or else {@code fallback}. */
  public long number(Option option, long fallback) {
    return positive(option, value(option, Long.toString(fallback)), Long.MAX_VALUE);
  }

  /** Returns the comma-separated words of every use of the option. */
  public List<String> list(Option option) {
    List<String> words = new ArrayList<>();
    StringTokenizer tokens = new StringTokenizer(String.join(",", values(option)), ", ");
    while (tokens.hasMoreTokens()) {
      words.add(tokens.nextToken());
    }
    return words;
  }

  /** Returns the value of every use of the option. */
  public List<String> values(Option option) {
    List<String> values = new ArrayList<>();
    for (Setting setting : settings) {
      if (setting.option == option) {
        values.add(setting.value);
      }
    }
    return values;
  }

  private static long positive(Option option, String text, long largest) {
    long number;
    try {
      number = Long.parseLong(text.strip());
    } catch (NumberFormatException e) {
      number = 0;
    }
    if (number < 1) {
      throw new UsageException(
          option.spelling() + " needs a positive whole number, not '" + text + "'");
    }
    if (number > largest) {
      throw new UsageException(option.spelling() + ": " + text + " is too large");
    }
    return number;
  }

  /** Returns the operands, of which there must be between {@code least} and {@code most}. */
  public List<String> operands(String label, int least, int most) {
    if (operands.size() < least) {
      throw new UsageException("missing " + label);
    }
    if (operands.size() > most) {
      throw new UsageException("unexpected argument '" + operands.get(most) + "'");
    }
    return List.copyOf(operands);
  }

  /** Returns the arguments for the program that {@code try} runs. */
  public List<String> programArguments() {
    return List.copyOf(afterDashes);
  }

  /** Returns the positive numbers that the option was last given, with commas between them. */
  public List<Integer> numbers(Option option) {
    List<Integer> numbers = new ArrayList<>();
    String text = value(option, "");
    if (has(option) && (option.needsValue() || !text.isEmpty())) {
      for (String number : text.split(",", -1)) {
        numbers.add((int) positive(option, number, Integer.MAX_VALUE));
      }
    }
    return numbers;
  }

  /** Returns every use of an option, in order. */
  public List<Setting> settings() {
    return List.copyOf(settings);
  }

  /** Returns the file that an option names. Its absence is more likely a slip than a new start. */
  public Path existingFile(Option option) throws NoSuchFileException {
    String name = value(option, "");
    if (name.isEmpty()) {
      throw new UsageException(option.spelling() + " needs a value: " + option.label());
    }
    if (Files.notExists(Path.of(name))) {
      throw new NoSuchFileException(name);
    }
    return Path.of(name);
  }
}

package dev.polyhedra.conformance;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericDeclaration;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the modules export, as lines of text that are the same on every JDK.
 *
 * <p>A change is compatible if it only adds lines. So whatever users may switch over or implement
 * stands on one line: an enum's constants, a sealed type's cases, a record's components, and the
 * abstract methods of an open type. To add to those changes the line.
 */
final class ExportedApi {
  private static final Pattern EXPORT = Pattern.compile("exports ([\\w.]+);");
  private static final int MODIFIERS =
      Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL | Modifier.ABSTRACT;

  private ExportedApi() {}

  /** Returns the public types, nested ones too, of the packages that are exported to all. */
  static List<Class<?>> types() throws ClassNotFoundException {
    List<Class<?>> types = new ArrayList<>();
    for (Path module : Checkout.files("*/src/main/java/module-info.java")) {
      for (var export : EXPORT.matcher(Checkout.read(module)).results().toList()) {
        String sources = "*/src/main/java/" + export.group(1).replace('.', '/') + "/[A-Z]*.java";
        for (Path source : Checkout.files(sources)) {
          add(Class.forName(Checkout.className(source)), types);
        }
      }
    }
    return types;
  }

  private static void add(Class<?> type, List<Class<?>> types) {
    if (isVisible(type.getModifiers())) {
      types.add(type);
      Stream.of(type.getDeclaredClasses()).forEach(nested -> add(nested, types));
    }
  }

  /** Returns all that users can rely on of a type. */
  static List<String> facts(Class<?> type) {
    List<String> facts = new ArrayList<>();
    facts.add((kind(type) + " " + typeParameters(type)).strip());
    Stream.concat(
            Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
        .filter(parent -> parent != Object.class)
        .forEach(parent -> facts.add("extends " + parent.getTypeName()));
    visible(type.getDeclaredConstructors()).forEach(each -> facts.add(signature(each, "new")));
    visible(type.getDeclaredMethods()).forEach(method -> facts.add(method(method)));
    visible(type.getDeclaredFields())
        .filter(field -> !field.isEnumConstant())
        .forEach(field -> facts.add(field(field)));
    facts.addAll(closedLists(type));
    return facts;
  }

  private static List<String> closedLists(Class<?> type) {
    if (type.isEnum()) {
      Stream<?> constants = Stream.of(type.getEnumConstants());
      return List.of("constants " + list(constants.map(each -> ((Enum<?>) each).name())));
    }
    if (type.isRecord()) {
      Stream<RecordComponent> components = Stream.of(type.getRecordComponents());
      return List.of("components " + list(components.map(RecordComponent::getName)));
    }
    if (type.isSealed()) {
      Stream<Class<?>> cases = Stream.of(type.getPermittedSubclasses());
      return List.of("cases " + list(cases.map(Class::getSimpleName).sorted()));
    }
    if (type.isInterface() || (Modifier.isAbstract(type.getModifiers()) && isConstructible(type))) {
      Stream<Method> methods =
          Stream.concat(Stream.of(type.getMethods()), visible(type.getDeclaredMethods()))
              .distinct()
              .filter(method -> Modifier.isAbstract(method.getModifiers()));
      return List.of("to implement [" + list(methods.map(Method::getName).sorted()) + "]");
    }
    return List.of();
  }

  private static String kind(Class<?> type) {
    if (type.isEnum() || type.isRecord() || type.isInterface()) {
      return type.isEnum() ? "enum" : type.isRecord() ? "record" : "interface";
    }
    return modifiers(type.getModifiers()) + "class";
  }

  private static String method(Method method) {
    boolean isNullable = method.getAnnotatedReturnType().isAnnotationPresent(Nullable.class);
    String result = (isNullable ? "@Nullable " : "") + method.getGenericReturnType().getTypeName();
    return signature(method, method.getName()) + " -> " + result;
  }

  private static String signature(Executable member, String name) {
    String parameters = names(member.getGenericParameterTypes());
    String thrown = names(member.getGenericExceptionTypes());
    return modifiers(member.getModifiers())
        + name
        + typeParameters(member)
        + "("
        + (member.isVarArgs() ? parameters.replaceAll("\\[]$", "...") : parameters)
        + ")"
        + (thrown.isEmpty() ? "" : " throws " + thrown);
  }

  /** A constant's value counts, as the compiler copies it into its users. */
  private static String field(Field field) {
    Class<?> type = field.getType();
    String text = field.getName() + ": " + field.getGenericType().getTypeName();
    if (Modifier.isStatic(field.getModifiers()) && (type.isPrimitive() || type == String.class)) {
      try {
        text += " = " + field.get(null);
      } catch (IllegalAccessException e) {
        throw new AssertionError(e);
      }
    }
    return modifiers(field.getModifiers()) + text;
  }

  private static String typeParameters(GenericDeclaration owner) {
    TypeVariable<?>[] variables = owner.getTypeParameters();
    String text =
        list(Stream.of(variables).map(each -> each + " extends " + names(each.getBounds())));
    return text.isEmpty() ? "" : "<" + text.replace(" extends java.lang.Object", "") + ">";
  }

  private static String modifiers(int modifiers) {
    return (Modifier.toString(modifiers & MODIFIERS) + " ").stripLeading();
  }

  private static String names(Type[] types) {
    return list(Stream.of(types).map(Type::getTypeName));
  }

  private static String list(Stream<?> items) {
    return items.map(Object::toString).collect(joining(", "));
  }

  private static <M extends Member> Stream<M> visible(M[] members) {
    return Stream.of(members).filter(each -> isVisible(each.getModifiers()) && !each.isSynthetic());
  }

  private static boolean isConstructible(Class<?> type) {
    return visible(type.getDeclaredConstructors()).findAny().isPresent();
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }
}

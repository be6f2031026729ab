package dev.polyhedra.cli.driver;

import java.util.List;

/** What a compiler takes an input for. */
public enum Language {
  C("c", "c"),
  CPP("c++", "cc cp cxx cpp c++ C CC CXX CPP C++"),
  FORTRAN("f95 f95-cpp-input", "f for fpp f90 f95 f03 f08 F FOR FPP F90 F95 F03 F08"),
  /** LLVM IR as text. */
  LLVM("", "ll"),
  /** Anything that Polyhedra does not read. */
  OTHER("", "");

  private final String names;
  private final String suffixes;

  Language(String names, String suffixes) {
    this.names = names;
    this.suffixes = suffixes;
  }

  /** Returns the suffixes of its files, without their dots. */
  public List<String> suffixes() {
    return Inputs.words(suffixes);
  }

  /** Returns the language that a file's suffix stands for. */
  static Language ofFile(String path) {
    String suffix = path.substring(path.lastIndexOf('.') + 1);
    for (Language language : values()) {
      if (path.contains(".") && language.suffixes().contains(suffix)) {
        return language;
      }
    }
    return OTHER;
  }

  /** Returns the language that {@code -x} names. */
  static Language named(String name) {
    for (Language language : values()) {
      if (Inputs.words(language.names).contains(name)) {
        return language;
      }
    }
    return OTHER;
  }
}

package dev.polyhedra.core.notation;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.affine.Value;
import dev.polyhedra.core.relation.Piecewise;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Space;
import dev.polyhedra.core.relation.Union;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads piecewise quasi-affine functions. As in isl, pieces that overlap are added. */
public final class FunctionParser {
  private record Outputs(Tuple tuple, List<Term> terms, int offset) {}

  private FunctionParser() {}

  /** Reads a text that holds one function. */
  public static Piecewise parse(String text) {
    Tokens tokens = new Tokens(text);
    Piecewise function = parse(tokens);
    tokens.expectEnd();
    return function;
  }

  /** {@code function := parameters? (pieces | band | '(' band ':' sets ')')} */
  public static Piecewise parse(Tokens tokens) {
    Parser parser = new Parser(tokens);
    parser.parameters();
    if (tokens.at("{")) {
      return pieces(parser);
    }
    if (!tokens.accept("(")) {
      return band(parser);
    }
    Piecewise band = band(parser);
    tokens.expect(":");
    Parser sets = parser.nested();
    Map<List<Tuple>, List<Relation>> pieces = new LinkedHashMap<>();
    int offset = tokens.offset();
    sets.braces(() -> sets.piece(pieces));
    tokens.expect(")");
    List<Relation> domain = new ArrayList<>();
    pieces.values().forEach(domain::addAll);
    if (!domain.isEmpty() && domain.get(0).space().isMap()) {
      throw new NotationException("expected a set but found a map", offset);
    }
    return band.on(new Union(domain).members());
  }

  /** Returns whether the text ahead is a band, and so no set or map. */
  public static boolean atBand(Tokens tokens) {
    int ahead = tokens.at("[") && tokens.at(tokens.skip(0), "->") ? tokens.skip(0) + 1 : 0;
    return tokens.at(ahead, "(")
        || (tokens.at(ahead, "[") && tokens.at(ahead + 1, "{"))
        || (tokens.atWord(ahead) && tokens.at(ahead + 1, "["));
  }

  /** Reads an expression without variables. */
  public static Value parseValue(Tokens tokens) {
    if (tokens.at("-") && TermParser.isSpecial(tokens.peek(1).text())) {
      tokens.next();
      return Value.parse(tokens.next().text()).negate();
    }
    List<Piecewise.Piece> pieces =
        new Parser(tokens).terms().sum().on(everywhere(), tokens).pieces();
    return pieces.isEmpty()
        ? Value.NAN
        : new Value(pieces.get(0).numerators().get(0).constantTerm(), pieces.get(0).denominator());
  }

  private static Relation everywhere() {
    return Relation.universe(new Space(List.of(), Tuple.NONE, Tuple.NONE));
  }

  /** {@code band :=} a tuple whose elements are functions with one output each. */
  private static Piecewise band(Parser parser) {
    List<Piecewise> members = new ArrayList<>();
    Tuple range =
        parser.tuple(
            () -> {
              int offset = parser.tokens().offset();
              Piecewise member = pieces(parser.nested());
              for (Piecewise.Piece piece : member.pieces()) {
                if (piece.range().size() != 1) {
                  throw new NotationException("a member of a band has one output", offset);
                }
              }
              members.add(member);
              return "";
            });
    return assemble(everywhere(), range, members);
  }

  private static Piecewise pieces(Parser parser) {
    Piecewise sum = Piecewise.NOWHERE;
    for (Parser.Piece<Outputs> piece : parser.pieces(FunctionParser::outputs)) {
      List<Piecewise> outputs = new ArrayList<>();
      for (Term term : piece.value().terms()) {
        outputs.add(term.on(piece.domain(), parser.tokens()));
      }
      try {
        sum = sum.unionPlus(assemble(piece.domain(), piece.value().tuple(), outputs));
      } catch (SpaceMismatchException e) {
        throw new NotationException(
            "pieces overlap, and " + e.getMessage(), piece.value().offset());
      }
    }
    return sum;
  }

  private static Outputs outputs(Parser parser) {
    int offset = parser.tokens().offset();
    List<Term> terms = new ArrayList<>();
    Tuple tuple =
        parser.tuple(
            () -> {
              terms.add(parser.output());
              return "";
            });
    return new Outputs(tuple, terms, offset);
  }

  private static Piecewise assemble(Relation domain, Tuple range, List<Piecewise> outputs) {
    Piecewise all =
        outputs.isEmpty() ? Piecewise.of(domain, range, List.of(), BigInteger.ONE) : outputs.get(0);
    for (int i = 1; i < outputs.size(); i++) {
      all = all.concat(outputs.get(i));
    }
    return all.map(p -> new Piecewise.Piece(p.domain(), range, p.numerators(), p.denominator()));
  }
}

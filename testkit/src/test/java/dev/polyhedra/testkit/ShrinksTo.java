package dev.polyhedra.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/** Marks a property that jqwik must falsify from each of several seeds, and shrink well. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@AddLifecycleHook(ShrinksTo.Hook.class)
@interface ShrinksTo {
  /** Patterns to be found in the last failure's message. */
  String[] message();

  /** The most lines of the last sample's text. */
  int lines();

  int seeds() default 3;

  class Hook implements AroundPropertyHook {
    @Override
    public PropertyExecutionResult aroundProperty(
        PropertyLifecycleContext context, PropertyExecutor property) {
      ShrinksTo expected = context.targetMethod().getAnnotation(ShrinksTo.class);
      PropertyExecutionResult result = null;
      for (int seed = 1; seed <= expected.seeds(); seed++) {
        context.attributes().setSeed(Integer.toString(seed));
        result = property.execute();
        assertThat(result.throwable()).as("seed %d", seed).containsInstanceOf(AssertionError.class);
        String message = result.throwable().orElseThrow().getMessage();
        for (String pattern : expected.message()) {
          assertThat(message).as("seed %d", seed).containsPattern(pattern);
        }
        Object sample = result.falsifiedParameters().orElseThrow().get(0);
        assertThat(sample.toString().lines())
            .as(message)
            .hasSizeLessThanOrEqualTo(expected.lines());
      }
      return result.mapToSuccessful();
    }
  }
}

PARTS = kernel.o $(patsubst %,part%.o,1 2 3 4 5 6 7)

program: main.c libparts.a
	g++ $^ -o $@

libparts.a: $(PARTS)
	ar rcs $@ $^

part%.c:
	echo 'int part$*(void) { return $*; }' > $@

CPPFLAGS = -MMD -MP
-include *.d

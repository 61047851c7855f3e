# `make run`, `make test` or `make bench`. Using the wrapper needs only its headers and the library.
include library.mk

OUT := $(ROOT)/target/cpp/$(notdir $(CXX))
TESTS := $(addprefix $(OUT)/,main.o handles.o worlds.o rooms.o locks.o realm.o movement.o wfc.o goldens.o manual.o)

.PHONY: run test bench programs
run: $(OUT)/first
	$<
test: $(OUT)/tests $(OUT)/version $(OUT)/dangling
	cd $(ROOT) && $(OUT)/tests && $(OUT)/version
bench: $(OUT)/bench
	$<
programs: $(OUT)/first $(OUT)/bench

$(OUT)/first: first.cpp
$(OUT)/bench: bench/bench.cpp
$(OUT)/first $(OUT)/bench: $(WRAPPER) | library $(OUT)
	$(CXX) $(FLAGS) $(STRICT) -O2 $(filter %.cpp,$^) $(LINK) -o $@

$(OUT)/tests: $(TESTS)
$(OUT)/version: $(OUT)/version.o
$(OUT)/tests $(OUT)/version: | library
	$(CXX) $(SANITIZE) -pthread $^ $(LINK) -o $@

$(OUT)/dangling: tests/dangling.cpp $(WRAPPER) | $(OUT)
	$(CXX) $(FLAGS) -Wno-error -fsyntax-only $< 2>$@.log
	sed -n 's|^$<:\([0-9]*\):.*warning:.*|\1|p' $@.log | uniq >$@.lines
	sed -n '\|// warns$$|=' $< | diff - $@.lines
	touch $@

$(OUT)/%.o: tests/%.cpp $(wildcard tests/*.hpp) $(WRAPPER) | $(OUT)
	$(CXX) $(FLAGS) $(STRICT) $(SANITIZE) -c $< -o $@

$(OUT):
	mkdir -p $@

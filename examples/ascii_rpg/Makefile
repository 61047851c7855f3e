# `make run` plays the game, with any ARGS. `make test` has a bot play it under the sanitizers.
include ../../bindings/cpp/library.mk

OUT := $(ROOT)/target/ascii_rpg
RULES := src/cave src/game src/player
HEADERS := $(wildcard src/*.hpp tests/*.hpp) $(WRAPPER)

.PHONY: all run test
all: $(OUT)/ascii_rpg
run: $(OUT)/ascii_rpg
	$< $(ARGS)
test: $(OUT)/tests
	$< $(OUT)/test.save

$(OUT)/ascii_rpg: $(patsubst %,$(OUT)/plain/%.o,$(RULES) src/main src/screen) | library
	$(CXX) $^ $(LINK) -lncurses -o $@
$(OUT)/tests: $(patsubst %,$(OUT)/sanitized/%.o,$(RULES) tests/tests) | library
	$(CXX) $(SANITIZE) $^ $(LINK) -o $@

$(OUT)/plain/%.o: %.cpp $(HEADERS)
	@mkdir -p $(@D)
	$(CXX) $(FLAGS) -c $< -o $@
$(OUT)/sanitized/%.o: %.cpp $(HEADERS)
	@mkdir -p $(@D)
	$(CXX) $(FLAGS) $(SANITIZE) -Isrc -c $< -o $@

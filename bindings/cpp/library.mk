# For Makefiles in this checkout: builds the library, and says how to compile and link against it.
ROOT := $(abspath $(dir $(lastword $(MAKEFILE_LIST)))/../..)
CARGO ?= cargo

WRAPPER := $(ROOT)/include/everdelve.h $(wildcard $(ROOT)/bindings/cpp/include/*.hpp $(ROOT)/bindings/cpp/include/*/*)
FLAGS = -std=c++17 -Wall -Wextra -pedantic -I$(ROOT)/include -I$(ROOT)/bindings/cpp/include $(CXXFLAGS)
LINK = -L$(ROOT)/target/release -Wl,-rpath,$(ROOT)/target/release -leverdelve $(LDFLAGS)
# What a game engine compiles with.
STRICT := -fno-exceptions -fno-rtti -Wshadow -Wundef -Wconversion -Wsign-conversion -Werror
SANITIZE := -g1 -fsanitize=address,undefined -fno-sanitize-recover=all

.PHONY: library
library:
	cd $(ROOT) && $(CARGO) rustc --release --lib --no-default-features --crate-type cdylib

# The including file's first target stays its default.
.DEFAULT_GOAL :=

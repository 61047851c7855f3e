// The assertions of the C++ tests. A failure is printed and counted, and the run goes on.
#pragma once

#include <cstdio>
#include <string>

inline int failures = 0;

inline void expect(bool holds, const char* claim, const char* file, int line) {
  if (holds) return;
  std::fprintf(stderr, "%s:%d: expected %s\n", file, line, claim);
  ++failures;
}

#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

inline bool mentions(const std::string& text, const char* part) {
  return text.find(part) != std::string::npos;
}

/// The exit code of a test program.
inline int verdict(const char* name) {
  std::printf("%s: %d failures\n", name, failures);
  return failures > 0;
}

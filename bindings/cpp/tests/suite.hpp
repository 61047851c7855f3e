// What each file of the wrapper's tests starts with.
#pragma once

#include "engine_macros.hpp"

#include "everdelve.hpp"
#include "expect.hpp"

void test_handles();
void test_worlds();
void test_rooms();
void test_locks();
void test_realm();
void test_movement();
void test_wfc();
void test_goldens();
void test_manual();

inline evd::World make_world(const char* toml, uint64_t seed = 1) {
  auto world = evd::World::create(toml, seed);
  EXPECT(world);
  return std::move(*world);
}

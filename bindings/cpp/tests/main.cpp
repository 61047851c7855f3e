// The wrapper's tests. They run in the project's root, where the goldens are.
#include "suite.hpp"

int main() {
  test_handles();
  test_worlds();
  test_rooms();
  test_locks();
  test_realm();
  test_movement();
  test_wfc();
  test_goldens();
  test_manual();
  return verdict("C++ wrapper");
}

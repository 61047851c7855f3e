// A program of its own, because it is built as if with the header of a later version.
#include "everdelve.h"

#undef EVD_VERSION
#define EVD_VERSION 999002003

#include "everdelve.hpp"
#include "expect.hpp"

int main() {
  const evd::Status attempts[] = {evd::check_version(),           evd::Config::create(),
                                  evd::World::create("", 1),      evd::World::load_file("save"),
                                  evd::read_parameters(),         evd::wfc::Tileset::create(),
                                  evd::wfc::Rules::from_text("a")};
  for (const evd::Status& attempt : attempts) {
    EXPECT(attempt.code() == EVD_ERROR_VERSION && mentions(attempt.message(), "built for 999.2.3"));
  }
  return verdict("Version check");
}

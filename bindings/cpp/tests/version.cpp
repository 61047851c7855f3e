// A program of its own, because it stands in for the library's evd_version.
#include "everdelve.hpp"
#include "expect.hpp"

static uint32_t library_version = EVD_VERSION;

extern "C" uint32_t evd_version() { return library_version; }

int main() {
  library_version = EVD_VERSION + 1;
  EXPECT(evd::World::create("", 1));

  for (const int other : {EVD_VERSION - 1000, EVD_VERSION + 1000000}) {
    library_version = static_cast<uint32_t>(other);
    const evd::Status attempts[] = {evd::Config::create(),         evd::World::create("", 1),
                                    evd::World::load_file("save"), evd::read_parameters(),
                                    evd::wfc::Tileset::create(),   evd::wfc::Rules::from_text("a")};
    for (const evd::Status& attempt : attempts) {
      EXPECT(attempt.code() == evd::error_version && mentions(attempt.message(), "everdelve.h is"));
    }
  }
  library_version = 999002003;
  EXPECT(mentions(evd::match_version().message(), "version 999.2.3"));
  return verdict("Version check");
}

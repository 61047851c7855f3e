// Reads the arguments, and joins the screen to the rules.
#include <charconv>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <random>
#include <stdexcept>
#include <string_view>

#include "screen.hpp"

namespace {

using rpg::Command;

constexpr const char* usage =
    "usage: ascii_rpg [--save FILE] [--new [SEED]]\n"
    "Resumes FILE (ascii_rpg.save) if it exists. With --new, begins a game that will replace it.";

struct Options {
  std::string path = "ascii_rpg.save";
  bool fresh = false;
  bool help = false;
  uint64_t seed = std::random_device()();
};

Options parse(int count, char** words) {
  Options options;
  for (int i = 1; i < count; ++i) {
    const std::string_view word = words[i];
    if (word == "--help" || word == "-h") {
      options.help = true;
    } else if (word == "--save" && i + 1 < count) {
      options.path = words[++i];
    } else if (word == "--new") {
      options.fresh = true;
    } else {
      const char* end = word.data() + word.size();
      const auto seed = std::from_chars(word.data(), end, options.seed);
      if (!options.fresh || seed.ec != std::errc() || seed.ptr != end) {
        throw std::runtime_error("cannot make sense of \"" + std::string(word) + "\"\n" + usage);
      }
    }
  }
  return options;
}

class Session {
 public:
  explicit Session(const Options& options)
      : path_(options.path),
        owns_save_(!options.fresh && std::filesystem::exists(path_)),
        game_(owns_save_ ? resume(path_) : rpg::Game::begin(options.seed)) {}

  void play() {
    rpg::Screen screen;
    do {
      screen.draw(game_);
    } while (obey(screen.read_command()));
  }

 private:
  static rpg::Game resume(const std::string& path) try {
    return rpg::Game::resume(path);
  } catch (const std::exception& error) {
    throw std::runtime_error(std::string("cannot resume: ") + error.what() +
                             "\nUse --new to begin again.");
  }

  /// Gives false when it is time to stop.
  bool obey(Command command) {
    const bool warned = std::exchange(warned_, false);
    // clang-format off
    switch (command.kind) {
      case Command::none: break;
      case Command::step: game_.step(command.choice); break;
      case Command::wait: game_.wait(); break;
      case Command::drink: game_.drink(command.choice); break;
      case Command::stairs: game_.take_stairs(); break;
      case Command::save: save(); break;
      case Command::hang_up: save(); return false;
      case Command::quit:
        if (save() || warned) return false;
        game_.say("Press q again to quit without saving.");
        warned_ = true;
    }
    // clang-format on
    // A game that has ended cannot be resumed.
    if (game_.state() != rpg::State::playing && std::exchange(owns_save_, false)) {
      std::remove(path_.c_str());
    }
    return true;
  }

  /// Gives false if progress would be lost by quitting.
  bool save() try {
    if (game_.state() != rpg::State::playing) return true;
    game_.save(path_);
    game_.say("Saved to " + path_ + ".");
    return owns_save_ = true;
  } catch (const std::exception& error) {
    game_.say(std::string("Not saved: ") + error.what());
    return false;
  }

  std::string path_;
  /// Whether the file holds this game, rather than an earlier one.
  bool owns_save_;
  bool warned_ = false;
  rpg::Game game_;
};

}  // namespace

int main(int count, char** words) try {
  const Options options = parse(count, words);
  if (options.help) return std::puts(usage) < 0;
  // A closed terminal then ends the input, and the game saves.
  std::signal(SIGHUP, SIG_IGN);
  Session(options).play();
} catch (const std::exception& error) {
  std::fprintf(stderr, "ascii_rpg: %s\n", error.what());
  return 1;
}

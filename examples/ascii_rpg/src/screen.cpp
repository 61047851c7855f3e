#include "screen.hpp"

#include <algorithm>

#define NCURSES_NOMACROS
#include <ncurses.h>

namespace rpg {
namespace {

using std::to_string;

constexpr int panel_width = 24;
constexpr int log_height = 4;
constexpr int least_columns = 60;
constexpr int least_lines = 20;

// `Colour` is in the order of curses' own colours, so a pair takes its colour's number.
chtype ink(Colour colour) { return static_cast<chtype>(COLOR_PAIR(static_cast<int>(colour))); }

void print(int row, int column, const std::string& text, chtype style = A_NORMAL) {
  attrset(static_cast<int>(style));
  mvaddnstr(row, column, text.c_str(), COLS - column);
  attrset(A_NORMAL);
}

chtype glyph_at(const Game& game, evd::Point tile) {
  const Cave& cave = game.cave();
  if (!game.player().remembers(tile)) return ' ';
  if (tile == game.player().position) return 'P' | A_BOLD | A_REVERSE;
  if (const Monster* monster = find_at(cave.monsters, tile); monster && game.sees(tile)) {
    return 'M' | A_BOLD | ink(monster->kind->colour);
  }
  if (const Potion* potion = find_at(cave.potions, tile)) {
    return '*' | A_BOLD | ink(potion_kinds[potion->kind].colour);
  }
  if (tile == cave.entrance.position) return 'S' | A_BOLD | ink(Colour::cyan);
  if (tile == cave.exit.position) return 'X' | A_BOLD | ink(Colour::green);
  return (cave.is_floor(tile) ? '.' : '#') | ink(game.sees(tile) ? Colour::plain : Colour::blue);
}

/// Follows the player where the terminal is smaller than the cave.
void draw_map(const Game& game, int width, int height) {
  const evd::Point player = game.player().position;
  const int left = std::clamp(player.x - width / 2, 0, cave_width - width);
  const int top = std::clamp(player.y - height / 2, 0, cave_height - height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) mvaddch(y, x, glyph_at(game, {left + x, top + y}));
  }
}

void draw_panel(const Game& game, int column, int height) {
  const Player& player = game.player();
  const Stats stats = player.stats();
  int row = 0;
  const auto line = [&](const std::string& text, chtype style = A_NORMAL) {
    if (row < height) print(row++, column, text, style);
  };
  const auto next = static_cast<size_t>(player.level() - 1);
  line("Cave " + to_string(player.depth + 1) + " of " + to_string(cave_count), A_BOLD);
  line("");
  line("Level      " + to_string(player.level()));
  line("Experience " + to_string(player.experience) +
       (next < experience_needed.size() ? "/" + to_string(experience_needed[next]) : ""));
  line("Health     " + to_string(player.health()) + "/" + to_string(stats.health),
       A_BOLD | ink(player.health() * 3 < stats.health ? Colour::red : Colour::green));
  line("Attack     " + to_string(stats.attack) +
       (player.fury > 0 ? " fury " + to_string(player.fury) : ""));
  line("Defence    " + to_string(stats.defence));
  line("");
  line("Inventory", A_BOLD);
  for (size_t kind = 0; kind < potion_kinds.size(); ++kind) {
    const int32_t count = player.potions[kind];
    line(to_string(kind + 1) + " " + potion_kinds[kind].name + " x" + to_string(count),
         count > 0 ? ink(potion_kinds[kind].colour) : A_DIM);
  }
  line("");
  for (const Monster& monster : game.cave().monsters) {
    if (!game.sees(monster.position)) continue;
    line(std::string("M ") + monster.kind->name + " " +
             to_string(monster.stats.health - monster.wounds) + "/" +
             to_string(monster.stats.health),
         ink(monster.kind->colour));
  }
}

void draw_log(const Game& game, int row) {
  const auto& log = game.log();
  const size_t shown = std::min<size_t>(log.size(), log_height);
  for (size_t i = log.size() - shown; i < log.size(); ++i) {
    print(row++, 0, log[i], i + 1 == log.size() ? A_BOLD : A_NORMAL);
  }
}

}  // namespace

Screen::Screen() {
  initscr();
  raw();  // Ctrl-C becomes a key, so that it can save.
  noecho();
  keypad(stdscr, true);
  curs_set(0);
  start_color();
  use_default_colors();
  for (short colour = COLOR_RED; colour <= COLOR_CYAN; ++colour) init_pair(colour, colour, -1);
}

Screen::~Screen() { endwin(); }

void Screen::draw(const Game& game) {
  erase();
  if (COLS < least_columns || LINES < least_lines) {
    print(0, 0, "Needs " + to_string(least_columns) + "x" + to_string(least_lines) + ". q quits.");
  } else {
    const int width = std::min(cave_width, COLS - panel_width);
    const int height = std::min(cave_height, LINES - log_height - 1);
    draw_map(game, width, height);
    mvvline(0, width, '|', height);
    draw_panel(game, width + 2, height);
    mvhline(height, 0, '-', width + panel_width);
    print(height, 1,
          game.state() == State::playing ? " arrows move, 1-" + to_string(potion_kinds.size()) +
                                               " drink, Enter stairs, s save, q quit "
                                         : " The game is over. Press q. ");
    draw_log(game, height + 1);
  }
  refresh();
}

Command Screen::read_command() {
  constexpr int control_c = 3;
  const int key = getch();
  if (key >= '1' && key < '1' + static_cast<int>(potion_kinds.size())) {
    return {Command::drink, static_cast<uint32_t>(key - '1')};
  }
  // clang-format off
  switch (key) {
    case KEY_UP: case 'k': return {Command::step, EVD_NORTH};
    case KEY_RIGHT: case 'l': return {Command::step, EVD_EAST};
    case KEY_DOWN: case 'j': return {Command::step, EVD_SOUTH};
    case KEY_LEFT: case 'h': return {Command::step, EVD_WEST};
    case '.': case ' ': return {Command::wait};
    case '\n': case KEY_ENTER: case '<': case '>': return {Command::stairs};
    case 's': return {Command::save};
    case 'q': case control_c: return {Command::quit};
    case ERR: return {Command::hang_up};
    default: return {Command::none};
  }
  // clang-format on
}

}  // namespace rpg

// Writes JASS or Lua, in the statements that the World Editor uses.
#pragma once

#include <utility>

#include "games/wc3/formats/doo.h"
#include "games/wc3/formats/script_outline.h"
#include "games/wc3/formats/w3i.h"

namespace orogen::wc3 {

class ScriptWriter {
 public:
  explicit ScriptWriter(Language language = Language::jass, std::string_view line_end = "\r\n")
      : language_(language), line_end_(line_end) {}

  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    text_ += fmt::format(format, std::forward<Args>(args)...) + line_end_;
  }
  template <class... Args>
  void call(fmt::format_string<Args...> format, Args&&... args) {
    line("    {}{}", is_lua() ? "" : "call ", fmt::format(format, std::forward<Args>(args)...));
  }
  template <class... Args>
  void set(std::string_view variable, fmt::format_string<Args...> format, Args&&... args) {
    line("    {}{} = {}", is_lua() ? "" : "set ", variable, fmt::format(format, std::forward<Args>(args)...));
  }
  void local(std::string_view type, std::string_view name);
  void begin(std::string_view function);
  void end() { line("{}", is_lua() ? "end" : "endfunction"); }
  void begin_if(std::string_view condition) { line("    if {} then", condition); }
  void end_if() { line("    {}", is_lua() ? "end" : "endif"); }

  // Expressions. An id that is not plain letters and figures is written as its number, so that it cannot be code.
  [[nodiscard]] std::string id(std::string_view letters) const;
  [[nodiscard]] std::string code(std::string_view function) const;
  [[nodiscard]] std::string_view unequal() const { return is_lua() ? "~=" : "!="; }
  [[nodiscard]] std::string_view null() const { return is_lua() ? "nil" : "null"; }

  [[nodiscard]] bool is_lua() const { return language_ == Language::lua; }
  std::string take() { return std::exchange(text_, {}); }

 private:
  Language language_;
  std::string line_end_;
  std::string text_;
};

// A number with this many decimals, and never "-0.0", "inf" or "nan".
std::string script_number(double value, int decimals = 1);
std::string script_string(std::string_view text);

// Whether the id alone shows a random item, or one of a map's own.
inline bool is_item_by_form(std::string_view id) { return id == "iDNR" || (id[0] == 'I' && id[1] <= '9'); }

struct NewUnit {
  Placement placement;
  bool is_item = false;
  std::string variable;  // A global that is to hold it, or empty.
  std::string on_death;  // A function that the script already has and that drops its items, or empty.
};

// The calls of `config` for a person who plays, and starts at the location with this index.
void write_player_slot(ScriptWriter& script, const Player& player, size_t location);

// A function `name` that creates the units and items, after those that drop what they carry.
void write_unit_function(ScriptWriter& script, std::string_view name, std::span<const NewUnit> units, int most_players);

}  // namespace orogen::wc3

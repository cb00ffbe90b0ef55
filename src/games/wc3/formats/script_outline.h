// Finds the functions and calls of war3map.j or war3map.lua, so that single numbers can be changed and all else kept.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace orogen::wc3 {

enum class Language { jass, lua };

// Every view points into the script's text.
struct ScriptFunction {
  std::string_view name;  // Empty for one that has none.
  std::string_view text;  // From "function" to its end.
};

struct ScriptCall {
  std::string_view name;
  std::string_view text;                    // From the name to the closing bracket.
  std::vector<std::string_view> arguments;  // With no space round them.
  std::string_view caller;                  // The name of the innermost function that holds it.
};

// Any text has one: what does not parse is passed over.
struct ScriptOutline {
  ScriptOutline(std::string_view script, Language language, const std::function<bool(std::string_view)>& wants_call);

  // The last of that name, which is the one that Lua keeps. Null if there is none.
  [[nodiscard]] const ScriptFunction* function(std::string_view name) const;

  std::vector<std::string_view> tokens;  // With no comments.
  std::vector<ScriptFunction> functions;
  std::vector<ScriptCall> calls;  // Those that were wanted, in the order of their ends.
};

// A number as scripts write it: "-64.0", "- 64.", "$A0", "0xA0".
std::optional<double> literal_number(std::string_view argument);
// The four letters of 'hfoo' or FourCC("hfoo"), as a view into the argument.
std::optional<std::string_view> literal_id(std::string_view argument);

// Changes to a text, gathered in any order. One that overlaps an earlier place is dropped.
class TextEdits {
 public:
  explicit TextEdits(std::string_view text) : text_(text) {}

  // `part` is a view into the text; an empty one inserts.
  void replace(std::string_view part, std::string replacement);
  [[nodiscard]] std::string applied() const;

 private:
  struct Replacement {
    size_t first = 0;
    size_t end = 0;
    std::string text;
  };

  std::string_view text_;
  std::vector<Replacement> replacements_;
};

// The whole line of `text` that holds the start of `part`, with its ending.
std::string_view line_holding(std::string_view text, std::string_view part);

}  // namespace orogen::wc3

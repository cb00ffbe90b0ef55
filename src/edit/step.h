// A step is one line: a verb, its arguments, then key=value options.
#pragma once

#include <memory>
#include <span>

#include "core/fail.h"
#include "orogen/options.h"

namespace orogen {

inline constexpr size_t max_script_bytes = size_t{16} << 20;
inline constexpr size_t max_steps = 100'000;
// A script may begin with this comment and its version. One of a later version is refused.
inline constexpr std::string_view script_heading = "# orogen script ";
inline constexpr int script_version = 1;

struct Verb;

struct Word {
  std::string text;  // Without its quotes.
  int column = 1;    // In characters.
};

struct StepOption {
  Word key;
  Word value;
};

// Its verb is known, and so are the number of its arguments and the keys of its options. What they say is read when it
// runs, since that depends on the map.
struct Step {
  const Verb* verb = nullptr;
  int column = 1;  // Of the verb.
  std::vector<Word> arguments;
  std::vector<StepOption> options;
  std::string text;                           // As it was typed, without its comment.
  std::shared_ptr<const std::string> source;  // Of its script.
  size_t line = 1;

  // "steps.txt, line 3, column 12"
  [[nodiscard]] std::string place(int at_column) const;

  template <class... Args>
  [[noreturn]] void fail_at(int at_column, fmt::format_string<Args...> format, Args&&... args) const {
    fail(ErrorCode::bad_argument, "{}: {}", place(at_column), fmt::format(format, std::forward<Args>(args)...));
  }
};

// Any line ending and a byte order mark are taken. Throws Error(bad_argument) or Error(limit), naming line and column.
std::vector<Step> parse_steps(std::span<const Script> scripts, std::span<const Verb* const> verbs);

// As one word of a step, in quotes if it needs them.
std::string quoted_for_step(std::string_view text);

}  // namespace orogen

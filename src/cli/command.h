// The command line as a table, from which parsing, help, shell completion and the manual page all come.
#pragma once

#include <span>

#include "cli/arguments.h"
#include "orogen/report.h"
#include "orogen/value.h"

namespace orogen::cli {

struct Flag {
  std::string_view name;   // "--size"
  std::string_view value;  // "WxH"; empty for a switch.
  std::string_view help;
  std::string_view short_name;
};

struct Outcome {
  Value json = Value::object();
  std::optional<std::string> text;  // If empty, the JSON's own text.
  int status = 0;
};

struct Command {
  std::string_view name;                   // One word or two.
  std::vector<std::string_view> operands;  // Those in brackets may be left out; "..." repeats.
  std::string_view summary;
  std::vector<Flag> flags;
  std::vector<std::string_view> examples;
  Outcome (*run)(const Arguments&, Report&) = nullptr;
};

const std::vector<Command>& commands();
// Every command takes these too.
std::span<const Flag> common_flags();

struct Invocation {
  const Command* command = nullptr;  // Null when `message` is all there is to do.
  Arguments arguments;
  std::string message;  // Help or the version.
};
// `words` leaves out the program's name. Throws Error(bad_argument).
Invocation parse_command_line(std::vector<std::string> words);

// Parses, runs and prints; returns the exit status. `instead` runs in place of the command's own function.
int run_program(std::vector<std::string> words, Outcome (*instead)(const Arguments&, Report&) = nullptr);

}  // namespace orogen::cli

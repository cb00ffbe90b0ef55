// The only file that sees CLI11.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/command.h"
#include "cli/help.h"
#include "core/fail.h"
#include "core/text.h"
#include "orogen/world.h"

namespace orogen::cli {
namespace {

// Finds the command's one or two words, which common flags may precede, and takes them out.
const Command* take_command(std::vector<std::string>& words, std::string& family) {
  for (auto word = words.begin(); word != words.end();) {
    if (word->starts_with('-')) {
      const auto flag = std::ranges::find(common_flags(), *word, &Flag::name);
      const bool takes_value = *word == "--data" || (flag != common_flags().end() && !flag->value.empty());
      word += takes_value && word + 1 != words.end() ? 2 : 1;
      continue;
    }
    const std::string name = family.empty() ? *word : family + " " + *word;
    word = words.erase(word);
    std::vector<std::string> names;
    for (const Command& command : commands()) {
      if (command.name == name) return &command;
      if (command.name.starts_with(name + " ")) family = name;
      names.emplace_back(command.name);
    }
    if (family != name)
      fail(ErrorCode::bad_argument, "there is no command '{}'{}", name,
           nearest_name(name, names) ? suggestion(name, names) : "; `orogen --help` lists them");
  }
  return nullptr;
}

Arguments parse_arguments(const Command& command, const std::vector<std::string>& words) {
  std::vector<Flag> flags = command.flags;
  flags.insert(flags.end(), common_flags().begin(), common_flags().end());
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  app.allow_windows_style_options(false);  // There too, /maps/a.w3x is a path.
  std::vector<std::string> names;
  for (const Flag& flag : flags) {
    const std::string both =
        flag.short_name.empty() ? std::string(flag.name) : fmt::format("{},{}", flag.short_name, flag.name);
    if (flag.value.empty()) {
      app.add_flag(both);
    } else {
      app.add_option(both)->expected(1)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }
    names.emplace_back(flag.name);
  }
  const auto end_of_flags = std::ranges::find(words, "--");
  try {
    std::vector<std::string> reversed(std::make_reverse_iterator(end_of_flags), words.rend());
    app.parse(reversed);
  } catch (const CLI::ParseError& error) {
    fail(ErrorCode::bad_argument, "{}", error.what());
  }
  Arguments arguments;
  for (const std::string& name : names) {
    if (app.count(name) > 0) arguments.flags[name] = app.get_option(name)->results();
  }
  for (const CLI::Option* option : app.parse_order()) arguments.flag_order.push_back(option->get_name());
  // A formula may begin with a minus sign, so only what begins with two is taken for a mistyped flag.
  for (const std::string& word : app.remaining()) {
    const std::string name = word.substr(0, word.find('='));
    if (word.starts_with("--"))
      fail(ErrorCode::bad_argument, "{} has no flag {}{}", command.name, name, suggestion(name, names));
    arguments.operands.push_back(word);
  }
  if (end_of_flags != words.end()) arguments.operands.insert(arguments.operands.end(), end_of_flags + 1, words.end());
  return arguments;
}

void check_operands(const Command& command, const std::vector<std::string>& operands) {
  if (operands.size() < command.operands.size() && !command.operands[operands.size()].starts_with('['))
    fail(ErrorCode::bad_argument, "{} is missing; usage: {}", command.operands[operands.size()], usage(command));
  if (operands.size() > command.operands.size() &&
      (command.operands.empty() || command.operands.back().find("...") == std::string_view::npos)) {
    fail(ErrorCode::bad_argument, "'{}' is one argument too many, and one with spaces needs double quotes; usage: {}",
         operands[command.operands.size()].substr(0, 80), usage(command));
  }
}

}  // namespace

Invocation parse_command_line(std::vector<std::string> words) {
  const std::vector<std::string> typed = words;
  if (!words.empty() && words[0] == "help") words[0] = "--help";
  const auto asks = [&](std::string_view flag) {
    const auto end = std::ranges::find(words, "--");
    return std::find(words.begin(), end, flag) != end;
  };
  if (asks("--version")) return {.message = fmt::format("orogen {}\n", version())};
  const bool helps = asks("--help") || asks("-h");
  std::string family;
  const Command* command = take_command(words, family);
  if (command == nullptr && !helps && !typed.empty())
    fail(ErrorCode::bad_argument, "a command is missing\n{}", trim(overview(family)));
  if (command == nullptr) return {.message = overview(family)};
  if (helps) return {.message = help(*command)};
  Invocation invocation{command, parse_arguments(*command, words)};
  invocation.arguments.words = typed;
  check_operands(*command, invocation.arguments.operands);
  return invocation;
}

}  // namespace orogen::cli

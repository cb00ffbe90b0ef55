#include "cli/help.h"

#include "core/fail.h"
#include "core/text.h"
#include "orogen/world.h"
#include "view/variables.h"

namespace orogen::cli {
namespace {

constexpr std::string_view tagline = "the worlds of Warcraft III, World of Warcraft, Quake 3 and Mount&Blade";
constexpr std::string_view exit_statuses = "0 done; 1 check found an error or diff a difference; 2 failure.";

std::string heading_of(const Flag& flag) {
  return std::string(
      trim(fmt::format("{}{}{} {}", flag.short_name, flag.short_name.empty() ? "" : ", ", flag.name, flag.value)));
}

std::vector<Flag> flags_of(const Command& command) {
  std::vector<Flag> flags = command.flags;
  flags.insert(flags.end(), common_flags().begin(), common_flags().end());
  return flags;
}

std::string troff(std::string_view text) {
  std::string result = "\\&";
  for (const char c : text) result += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : std::string(1, c);
  return result + "\n";
}

std::string bash_completion() {
  std::map<std::string_view, std::string> families;
  std::string cases;
  for (const Command& command : commands()) {
    const std::vector<std::string_view> words = split_words(command.name);
    families[words[0]] += words.size() > 1 ? fmt::format("{} ", words[1]) : "";
    cases += fmt::format("    '{} '*) [[ $word == -* ]] && words='--help", command.name);
    for (const Flag& flag : flags_of(command)) cases += fmt::format(" {}", flag.name);
    cases += "' ;;\n";
  }
  std::string first_words;
  for (const auto& [first, seconds] : families) {
    first_words += fmt::format("{} ", first);
    if (!seconds.empty()) cases += fmt::format("    '{} ') words='{}' ;;\n", first, seconds);
  }
  std::string names;
  for (const Variable& variable : variables()) names += fmt::format("{}= ", variable.name);
  return fmt::format(
      "_orogen() {{\n  local word=${{COMP_WORDS[COMP_CWORD]}} words=\n  case \"${{COMP_WORDS[*]:1:COMP_CWORD-1}} \" "
      "in\n"
      "    ' ') words='{}' ;;\n    *' --set ') words='{}'; compopt -o nospace 2>/dev/null ;;\n{}  esac\n"
      "  COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}}\ncomplete -o default -F _orogen orogen\n",
      first_words, names, cases);
}

std::string fish_completion() {
  std::string script;
  for (const Command& command : commands()) {
    const std::vector<std::string_view> words = split_words(command.name);
    script += fmt::format("complete -c orogen -f -n __fish_use_subcommand -a {}\n", words[0]);
    if (words.size() > 1)
      script += fmt::format("complete -c orogen -n '__fish_seen_subcommand_from {}' -a {}\n", words[0], words[1]);
    for (const Flag& flag : flags_of(command)) {
      script += fmt::format("complete -c orogen -n '__fish_seen_subcommand_from {}' -l {}{}\n", words.back(),
                            flag.name.substr(2), flag.value.empty() ? "" : " -r");
    }
  }
  return script;
}

}  // namespace

std::string usage(const Command& command) {
  return fmt::format("orogen {} {}{}[flags]", command.name, fmt::join(command.operands, " "),
                     command.operands.empty() ? "" : " ");
}

std::string help(const Command& command) {
  std::string text = fmt::format("{}.\n\nUsage: {}\n\nFlags:\n", command.summary, usage(command));
  for (const Flag& flag : flags_of(command)) text += fmt::format("  {:<28}{}\n", heading_of(flag), flag.help);
  text += "\nExamples:\n";
  for (const std::string_view example : command.examples)
    text += fmt::format("  orogen {} {}\n", command.name, example);
  return text;
}

std::string overview(std::string_view family) {
  std::string text = fmt::format("Orogen: {}.\n\nCommands:\n", tagline);
  for (const Command& command : commands()) {
    if (!command.name.starts_with(family)) continue;
    text += fmt::format("  {:<32}{}\n", fmt::format("{} {}", command.name, fmt::join(command.operands, " ")),
                        command.summary);
  }
  return text + fmt::format(
                    "\nTry:\n  orogen generate \"9*fbm(2*xt, 2*yt, 5)\" --sea-level -1 -o land.w3x\n"
                    "  orogen render land.w3x -o land.png\n\n"
                    "`orogen COMMAND --help` gives flags and examples.\nExit status: {}\n",
                    exit_statuses);
}

std::string completion_script(std::string_view shell) {
  if (shell == "bash") return bash_completion();
  if (shell == "zsh") return "autoload -U bashcompinit && bashcompinit\n" + bash_completion();
  if (shell != "fish")
    fail(ErrorCode::bad_argument, "there is completion for bash, zsh and fish, but not for '{}'", shell);
  return fish_completion();
}

std::string manual_page() {
  std::string page = fmt::format(
      ".TH OROGEN 1 \"\" \"Orogen {}\"\n.SH NAME\norogen \\- {}\n.SH SYNOPSIS\n.B orogen\n"
      "COMMAND [arguments] [flags]\n.SH COMMANDS\n",
      version(), tagline);
  const auto add_flags = [&](std::span<const Flag> flags) {
    for (const Flag& flag : flags) page += ".TP\n.B " + troff(heading_of(flag)) + troff(flag.help);
  };
  for (const Command& command : commands()) {
    page += ".SS " + troff(usage(command)) + troff(fmt::format("{}.", command.summary));
    add_flags(command.flags);
    page += ".PP\n.nf\n";
    for (const std::string_view example : command.examples)
      page += troff(fmt::format("orogen {} {}", command.name, example));
    page += ".fi\n";
  }
  page += ".SH FLAGS OF EVERY COMMAND\n";
  add_flags(common_flags());
  page += ".SH VARIABLES\n";
  for (const Variable& variable : variables()) {
    page += ".TP\n.B " + troff(fmt::format("{}={}", variable.name, variable.default_value().to_json())) +
            troff(variable.help);
  }
  return page +
         ".SH ENVIRONMENT\n.TP\n.B OROGEN_DATA\nGame folders and archives, parted by colons, mounted before\n"
         ".BR \\-\\-data .\n.SH EXIT STATUS\n" +
         troff(exit_statuses);
}

}  // namespace orogen::cli

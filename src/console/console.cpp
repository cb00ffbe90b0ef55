#include "console/console.h"

#include "console/edit_commands.h"
#include "core/text.h"
#include "core/typed_text.h"

namespace orogen {
namespace {

bool begins_with_name(Words words, std::string_view name) {
  const std::vector<std::string_view> parts = split_words(name);
  return parts.size() <= words.size() && std::ranges::equal(parts, words.first(parts.size()), equals_ignoring_case);
}

char32_t with_plain_quotes(char32_t c) {
  return c == U'“' || c == U'”' || c == U'„' ? U'"' : c == U'‘' || c == U'’' ? U'\'' : c;
}

bool is_step(std::string_view word) {
  static const std::vector<StepHelp> steps = step_reference();
  return std::ranges::any_of(steps, [&](const StepHelp& step) { return equals_ignoring_case(step.name, word); });
}

void check_argument_count(const ConsoleCommand& command, size_t count) {
  const size_t least = split_words(command.arguments.substr(0, command.arguments.find('['))).size();
  if (count < least || count > split_words(command.arguments).size())
    fail(ErrorCode::bad_argument, "usage: {} {}", command.name, command.arguments);
}

}  // namespace

std::vector<TypedCommand> split_commands(std::string_view text) {
  std::vector<TypedCommand> commands(1);
  bool in_word = false;
  bool in_comment = false;
  char32_t quote = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const auto [code, size] = first_character(rest);
    const std::string_view bytes = rest.substr(0, size);
    rest.remove_prefix(size);
    const char32_t c = with_plain_quotes(code);
    in_comment = !is_line_break(c) && (in_comment || (c == '#' && quote == 0 && !in_word));
    if (in_comment) continue;
    if (quote == 0 && (c == ';' || is_line_break(c))) {
      commands.emplace_back();
      in_word = false;
      continue;
    }
    auto& [typed, words] = commands.back();
    if (quote != 0) {
      if (c == quote) quote = 0;
      if (quote != 0) words.back() += bytes;
    } else if (is_space(c)) {
      in_word = false;
    } else {
      if (!in_word) words.emplace_back();
      // An apostrophe inside a word, as in Mal'Ganis, is a letter.
      if (c == '"' || (c == '\'' && (!in_word || typed.ends_with('=')))) quote = c;
      if (quote == 0) words.back() += bytes;
      in_word = true;
    }
    if (!words.empty()) typed += bytes;
  }
  if (quote != 0) fail(ErrorCode::bad_argument, "a quote is not closed in: {}", text);
  std::erase_if(commands, [](const TypedCommand& command) { return command.words.empty(); });
  return commands;
}

float number_in(const std::string& word) {
  const auto number = parse_number(typed_value(word));
  if (!number || std::abs(*number) > 1e9) fail(ErrorCode::bad_argument, "'{}' is not a usable number", word);
  return static_cast<float>(*number);
}

void Console::execute(std::string_view text, const std::function<void(const ConsoleResult&)>& print) {
  for (const TypedCommand& command : split_commands(text)) {
    if (quitting) return;
    const ConsoleResult result = run(command.text);
    if (!result.value.is_null()) print(result);
  }
}

ConsoleResult Console::run(std::string_view text) {
  const std::vector<TypedCommand> typed = split_commands(text);
  if (typed.empty()) return {};
  const Words words = typed[0].words;
  const std::string line = fmt::format("{}", fmt::join(words, " "));
  const Variable* variable = find_variable(words[0]);
  if (variable != nullptr && words.size() == 2) {
    variable->set(view.settings, words[1], view.report());
    return {line};
  }
  for (const ConsoleCommand& command : console_commands()) {
    if (!begins_with_name(words, command.name)) continue;
    const Words arguments = words.subspan(split_words(command.name).size());
    check_argument_count(command, arguments.size());
    const Value value = command.run(*this, arguments);
    if (command.to_text != nullptr) return {line, value, command.to_text(value)};
    return {line, value, command.prints_json ? value.to_json(true) + "\n" : value.to_text()};
  }
  // `water` is a step, and the first word of several commands too.
  const std::vector<std::string> family = completions(words[0] + " ");
  if (is_step(words[0]) && !family.empty() && words.size() == 1)
    fail(ErrorCode::bad_argument, "'{}' needs a step's arguments, or is one of: {}", line, fmt::join(family, ", "));
  if (is_step(words[0])) {
    run_step(*this, typed[0].text);
    return {line};
  }
  if (variable != nullptr && words.size() == 1) {
    const Value value = Value::object({{std::string(variable->name), variable->value(view.settings)}});
    return {line, value, value.to_text()};
  }
  if (variable != nullptr) fail(ErrorCode::bad_argument, "usage: {} [VALUE]", variable->name);
  if (line.find('=') != std::string::npos) {
    apply_setting(view.settings, line, view.report());
    return {line};
  }
  if (!family.empty()) fail(ErrorCode::bad_argument, "'{}' is none of: {}", line, fmt::join(family, ", "));
  fail(ErrorCode::bad_argument, "there is no command or variable '{}'{}", words[0],
       suggestion(words[0], completions("")));
}

std::vector<std::string> Console::completions(std::string_view beginning) {
  std::set<std::string> names;
  for (const ConsoleCommand& command : console_commands()) names.emplace(command.name);
  for (const StepHelp& step : step_reference()) names.emplace(step.name);
  for (const Variable& variable : variables()) names.emplace(variable.name);
  std::erase_if(names, [typed = to_lower(beginning)](const std::string& name) { return !name.starts_with(typed); });
  return {names.begin(), names.end()};
}

const ShaderLibrary& Console::shaders(bool reload) {
  if (!shaders_ || reload) shaders_ = ShaderLibrary::open(options, view.report());
  return *shaders_;
}

}  // namespace orogen

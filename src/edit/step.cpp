#include "edit/step.h"

#include "core/text.h"
#include "core/typed_text.h"
#include "edit/verb.h"

namespace orogen {
namespace {

bool is_double_quote(char32_t c) { return c == '"' || c == U'“' || c == U'”' || c == U'„'; }
bool is_single_quote(char32_t c) { return c == '\'' || c == U'‘' || c == U'’'; }

// Cuts one line into words. A backslash is an ordinary character, since the games' own names are full of them.
class LineReader {
 public:
  LineReader(std::string_view line, const Step& step) : line_(line), step_(step) {}

  // False at the end of the line, or of what comes before its comment.
  bool at_word() {
    while (!at_end() && is_space(peek().code)) advance();
    return !at_end() && peek().code != '#';
  }

  // The `key` of `key=value`, if that comes next. `z==1` is a formula.
  std::optional<Word> take_key() {
    const std::string_view rest = line_.substr(position_);
    const size_t length = rest.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-");
    if (length == 0 || length == std::string_view::npos) return std::nullopt;
    if (rest[length] != '=' || rest.substr(length).starts_with("==")) return std::nullopt;
    Word key{to_lower(rest.substr(0, length)), column_};
    for (size_t i = 0; i <= length; ++i) advance();
    return key;
  }

  Word take_word() {
    Word word{"", column_};
    // An apostrophe inside a word, as in Mal'Ganis, is a letter.
    if (!at_end() && is_single_quote(peek().code)) take_quoted(word, is_single_quote);
    while (!at_end() && !is_space(peek().code)) {
      if (is_double_quote(peek().code)) {
        take_quoted(word, is_double_quote);
      } else {
        word.text += advance();
      }
    }
    words_end_ = position_;
    return word;
  }

  [[nodiscard]] size_t position() const { return position_; }
  [[nodiscard]] size_t words_end() const { return words_end_; }

 private:
  [[nodiscard]] bool at_end() const { return position_ == line_.size(); }
  [[nodiscard]] Character peek() const { return first_character(line_.substr(position_)); }

  std::string_view advance() {
    const std::string_view bytes = line_.substr(position_, peek().size);
    position_ += bytes.size();
    ++column_;
    return bytes;
  }

  void take_quoted(Word& word, bool (*is_quote)(char32_t)) {
    const int opened_at = column_;
    advance();
    while (!at_end() && !is_quote(peek().code)) word.text += advance();
    if (at_end()) step_.fail_at(opened_at, "this quote is never closed");
    advance();
  }

  std::string_view line_;
  const Step& step_;
  size_t position_ = 0;
  size_t words_end_ = 0;
  int column_ = 1;
};

const Verb& verb_named(const Word& word, const Step& step, std::span<const Verb* const> verbs) {
  const auto is_named = [&](const Verb* verb) { return equals_ignoring_case(verb->name, word.text); };
  if (const auto found = std::ranges::find_if(verbs, is_named); found != verbs.end()) return **found;
  std::vector<std::string> names;
  for (const Verb* verb : verbs) names.emplace_back(verb->name);
  const std::string hint = suggestion(word.text, names);
  step.fail_at(word.column, "there is no step '{}'{}", word.text.substr(0, 80),
               hint.empty() ? fmt::format("; the steps are {}", fmt::join(names, ", ")) : hint);
}

void check_option(const Step& step, const StepOption& option) {
  const Word& key = option.key;
  if (!step.verb->takes(key.text)) {
    const std::string hint = suggestion(key.text, step.verb->option_keys());
    step.fail_at(key.column, "{} has no option '{}'{}", step.verb->name, key.text,
                 hint.empty() ? "; usage: " + step.verb->usage() : hint);
  }
  const auto repeats = [&](const StepOption& earlier) { return earlier.key.text == key.text; };
  if (std::ranges::any_of(step.options, repeats)) step.fail_at(key.column, "{} is given twice", key.text);
  if (option.value.text.empty()) step.fail_at(option.value.column, "a value must follow {}=, with no space", key.text);
}

void check_arguments(const Step& step) {
  const std::vector<std::string_view> names = split_words(step.verb->arguments);
  const size_t count = step.arguments.size();
  if (count < names.size() && !names[count].starts_with('['))
    step.fail_at(step.column, "{} is missing; usage: {}", names[count], step.verb->usage());
  if (count <= names.size()) return;
  const Word& extra = step.arguments[names.size()];
  step.fail_at(extra.column, "'{}' is one word too many, and a value with spaces needs quotes; usage: {}",
               extra.text.substr(0, 80), step.verb->usage());
}

void check_version(std::string_view text, std::string_view source) {
  if (!text.starts_with(script_heading)) return;
  const std::string_view first_line = text.substr(0, text.find_first_of("\r\n"));
  const int64_t version = parse_integer(trim(first_line.substr(script_heading.size()))).value_or(script_version);
  if (version <= script_version) return;
  fail(ErrorCode::unsupported, "{}: the script is of version {}, from a later Orogen; this one reads {}", source,
       version, script_version);
}

// False for a line with no step.
bool parse_line(std::string_view line, std::span<const Verb* const> verbs, Step& step) {
  LineReader reader(line, step);
  if (!reader.at_word()) return false;
  const size_t start = reader.position();
  const Word name = reader.take_word();
  step.verb = &verb_named(name, step, verbs);
  step.column = name.column;
  while (reader.at_word()) {
    if (std::optional<Word> key = reader.take_key()) {
      StepOption option{std::move(*key), reader.take_word()};
      check_option(step, option);
      step.options.push_back(std::move(option));
    } else {
      step.arguments.push_back(reader.take_word());
    }
  }
  check_arguments(step);
  step.text = line.substr(start, reader.words_end() - start);
  return true;
}

}  // namespace

std::string Step::place(int at_column) const {
  const bool named = source && !source->empty();
  return fmt::format("{}{}line {}, column {}", named ? *source : "", named ? ", " : "", line, at_column);
}

std::vector<Step> parse_steps(std::span<const Script> scripts, std::span<const Verb* const> verbs) {
  std::vector<Step> steps;
  for (const Script& script : scripts) {
    if (script.text.size() > max_script_bytes)
      fail(ErrorCode::limit, "{}: a script is past the limit of 16 MiB", script.source);
    std::string_view text = script.text;
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    check_version(text, script.source);
    const auto source = std::make_shared<const std::string>(script.source);
    size_t number = 0;
    for (const std::string_view line : split_lines(text)) {
      Step step{.source = source, .line = ++number};
      if (!parse_line(line, verbs, step)) continue;
      if (steps.size() == max_steps) fail(ErrorCode::limit, "{}: past the limit of {} steps", step.place(1), max_steps);
      steps.push_back(std::move(step));
    }
  }
  return steps;
}

std::string quoted_for_step(std::string_view text) {
  const auto needs_quotes = [](char32_t c) { return is_space(c) || is_single_quote(c) || c == '#' || c == '='; };
  const std::u32string characters = code_points(text);
  if (std::ranges::any_of(characters, is_double_quote)) return fmt::format("'{}'", text);
  return text.empty() || std::ranges::any_of(characters, needs_quotes) ? fmt::format("\"{}\"", text)
                                                                       : std::string(text);
}

}  // namespace orogen

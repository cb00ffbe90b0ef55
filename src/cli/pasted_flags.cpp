#include "cli/pasted_flags.h"

#include <algorithm>
#include <utility>

#include "cli/command.h"
#include "core/text.h"
#include "core/typed_text.h"

namespace orogen::cli {
namespace {

// Without the spaces at its start.
std::string_view from_first_sign(std::string_view text) {
  while (!text.empty() && is_space(first_character(text).code)) text.remove_prefix(first_character(text).size);
  return text;
}

// The flag that these characters stand for, after any number of dashes of any kind.
const Flag* flag_spelt(std::string_view text, std::string_view& name) {
  const auto is_dash = [](char32_t c) { return c == '-' || c == U'—' || plain_spelling(c) == "-"; };
  const size_t size = text.size();
  while (!text.empty() && is_dash(first_character(text).code)) text.remove_prefix(first_character(text).size);
  if (text.size() == size || text.empty()) return nullptr;
  const std::string bare = plainly_spelt(text);
  const auto among = [&](std::span<const Flag> flags) -> const Flag* {
    for (const Flag& flag : flags) {
      name = flag.short_name == "-" + bare ? flag.short_name : flag.name;
      if (name.substr(name.find_first_not_of('-')) == bare) return &flag;
    }
    return nullptr;
  };
  for (const Command& command : commands()) {
    if (const Flag* flag = among(command.flags)) return flag;
  }
  return among(common_flags());
}

bool begins_a_command(std::string_view word) {
  return std::ranges::any_of(commands(), [&](const Command& command) { return split_words(command.name)[0] == word; });
}

// Adds the word, or the words that it stands for. A formula may begin with a minus, so one in ASCII is never changed.
void add_plainly(std::string_view word, bool& is_value, std::vector<std::string>& words) {
  const std::string_view text = from_first_sign(word);
  size_t end = 0;
  while (end < text.size() && text[end] != '=' && !is_space(first_character(text.substr(end)).code))
    end += first_character(text.substr(end)).size;
  const std::string_view head = text.substr(0, end);
  const std::string_view rest = from_first_sign(text.substr(end));
  std::string_view name = head;
  const Flag* flag = std::exchange(is_value, false) ? nullptr : flag_spelt(head, name);
  const bool is_ascii = std::ranges::all_of(word, [](char c) { return (c & 0x80) == 0; });
  if (flag != nullptr) is_value = !flag->value.empty() && !rest.starts_with('=');
  if (is_ascii || (flag == nullptr && !(words.empty() && begins_a_command(head)))) {
    words.emplace_back(word);
  } else if (rest.starts_with('=')) {
    words.push_back(std::string(name).append(rest));
  } else {
    words.emplace_back(flag != nullptr ? name : head);
    if (!rest.empty()) add_plainly(rest, is_value, words);
  }
}

}  // namespace

std::vector<std::string> with_plain_flags(std::span<const std::string> words) {
  const auto end_of_flags = std::ranges::find(words, "--");
  std::vector<std::string> plain;
  bool is_value = false;  // The next word belongs to a flag.
  for (auto word = words.begin(); word != end_of_flags; ++word) add_plainly(*word, is_value, plain);
  plain.insert(plain.end(), end_of_flags, words.end());
  return plain;
}

}  // namespace orogen::cli

#include "games/mb/words.h"

#include <algorithm>

#include "core/text.h"

namespace orogen::mb {

std::optional<double> parse_decimal(std::string_view word) {
  std::string pointed(word);
  std::ranges::replace(pointed, ',', '.');
  return parse_number(pointed);
}

std::string fixed_point(double value) { return fmt::format("{:.6f}", value); }

std::string_view Words::word() {
  const char* end = text_.data() + text_.size();
  const auto is_separator = [&](const char* at) {
    return is_blank(*at) || std::string_view(at, end).starts_with("\u00a0");
  };
  while (next_ < end && is_separator(next_)) next_ += is_blank(*next_) ? 1 : 2;
  last_ = next_;
  while (next_ < end && !is_separator(next_)) ++next_;
  return {last_, next_};
}

bool Words::at_end() {
  const bool empty = word().empty();
  next_ = last_;
  return empty;
}

double Words::unusual_number(std::string_view what) {
  const std::string_view text = word();
  const std::optional<double> parsed = parse_decimal(text);
  if (!parsed) fail_expecting(what, text);
  if (text.find_first_of(",eE") != std::string_view::npos && unusual_count++ == 0) first_unusual = offset();
  return *parsed;
}

int64_t Words::unusual_integer(std::string_view what) {
  const std::string_view text = word();
  const std::optional<int64_t> parsed = parse_integer(text);
  if (!parsed) fail_expecting(what, text);
  return *parsed;
}

size_t Words::line_at(size_t offset) const {
  size_t line = 1;
  for (size_t i = 0; i < std::min(offset, text_.size()); ++i) {
    line += text_[i] == '\r' || (text_[i] == '\n' && (i == 0 || text_[i - 1] != '\r')) ? 1 : 0;
  }
  return line;
}

void Words::fail_at(size_t offset, std::string_view reason) const {
  fail(ErrorCode::bad_file, "{}:{}: {}", name_, line_at(offset), reason);
}

void Words::fail_expecting(std::string_view what, std::string_view found) const {
  if (found.empty()) fail_at(offset(), fmt::format("the file ends where {} should be", what));
  fail_at(offset(), fmt::format("`{}` stands where {} should be", printable(found.substr(0, 24)), what));
}

}  // namespace orogen::mb

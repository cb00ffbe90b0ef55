#include "games/mb/words.h"

#include <algorithm>
#include <array>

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
  const auto is_separator = [&](const char* at) { return is_blank(*at) || std::string_view(at, end).starts_with("\u00a0"); };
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

double Words::number(std::string_view what) {
  static constexpr std::array<double, 16> powers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  const bool negative = *start_word() == '-';
  const char* const digits = last_ + (negative ? 1 : 0);
  const char* end = digits;
  uint64_t value = 0;
  for (; is_digit(*end); ++end) value = value * 10 + (*end - '0');
  const bool has_whole_part = end > digits;
  const char* const fraction = end += *end == '.' ? 1 : 0;
  for (; is_digit(*end); ++end) value = value * 10 + (*end - '0');
  if (has_whole_part && end - digits <= 15 && is_blank(*end)) {
    next_ = end;
    // Both numbers are exact, so the quotient is the nearest double.
    return static_cast<double>(static_cast<int64_t>(value)) / powers[end - fraction] * (negative ? -1 : 1);
  }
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

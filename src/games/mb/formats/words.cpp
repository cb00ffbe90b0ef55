#include "games/mb/formats/words.h"

#include <algorithm>

#include "core/text.h"

namespace orogen::mb {

std::optional<double> parse_decimal(std::string_view word) {
  std::string pointed(word);
  std::ranges::replace(pointed, ',', '.');
  return parse_number(pointed);
}

std::string fixed_point(double value) { return fmt::format("{:.6f}", value); }

bool Words::find_starts() {
  constexpr ptrdiff_t room = 64 + 24;  // A block, and a number that starts at its end.
  constexpr uint64_t each = 0x0101010101010101;
  for (block_ = next_; text_.data() + text_.size() - block_ > room; block_ += 64) {
    uint64_t filled = 0;
    for (size_t at = 0; at < 64; at += 8) {
      uint64_t bytes = 0;
      std::memcpy(&bytes, block_ + at, sizeof(bytes));
      const uint64_t above_space = (((bytes & 0x7F * each) + 0x5F * each) | bytes) & 0x80 * each;
      filled |= (above_space * 0x0002040810204081 >> 56) << at;  // The product gathers the eight top bits.
    }
    starts_ = filled & ~(filled << 1);
    if (starts_ != 0) return true;
  }
  return false;
}

std::string_view Words::word() {
  starts_ = 0;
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

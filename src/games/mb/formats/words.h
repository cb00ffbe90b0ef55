// The game's text files are runs of words between white space; lines mean nothing.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "core/fail.h"

namespace orogen::mb {

// With a point or a comma, and with or without an exponent.
std::optional<double> parse_decimal(std::string_view word);
// The one form that the game reads.
std::string fixed_point(double value);

// Errors are Error(bad_file), with the line. `what` says what was expected: "a terrain code".
class Words {
 public:
  Words(std::string_view text, std::string_view name) : text_(text), name_(name), next_(text.data()), last_(next_) {}

  // Empty at the end.
  std::string_view word();
  [[nodiscard]] bool at_end();

  // The usual spellings are read eight characters at a time.
  [[gnu::always_inline]] int64_t integer(std::string_view what) {
    if (!start_word()) return unusual_integer(what);
    // Half of a face's words are one digit.
    if (is_blank(last_[1]) && last_[0] >= '0' && last_[0] <= '9') {
      next_ = last_ + 1;
      return last_[0] - '0';
    }
    const auto [value, count] = digits_at(last_);
    if (count == 0 || !is_blank(last_[count])) return unusual_integer(what);
    next_ = last_ + count;
    return value;
  }

  [[gnu::always_inline]] double number(std::string_view what) {
    static constexpr std::array<int64_t, 9> powers{1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    if (!start_word()) return unusual_number(what);
    const bool negative = *last_ == '-';
    const char* end = last_ + (negative ? 1 : 0);
    const auto [whole, whole_count] = digits_at(end);
    end += whole_count;
    end += *end == '.' ? 1 : 0;
    const auto [fraction, count] = digits_at(end);
    if (whole_count == 0 || whole_count == 8 || !is_blank(end[count])) return unusual_number(what);
    next_ = end + count;
    // Both numbers are exact, so the quotient is the nearest double.
    return std::copysign(static_cast<double>(whole * powers[count] + fraction) / static_cast<double>(powers[count]),
                         negative ? -1.0 : 1.0);
  }

  // Of the last word.
  [[nodiscard]] size_t offset() const { return last_ - text_.data(); }
  [[nodiscard]] size_t end_offset() const { return next_ - text_.data(); }
  [[nodiscard]] size_t line_at(size_t offset) const;
  [[noreturn]] void fail_at(size_t offset, std::string_view reason) const;

  // The first number that the game could not read, and how many there were.
  size_t first_unusual = 0;
  size_t unusual_count = 0;

 private:
  static bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }

  // The value of the digits, up to eight, that start here, and their count.
  static std::pair<int64_t, int> digits_at(const char* at) {
    uint64_t bytes = 0;
    std::memcpy(&bytes, at, sizeof(bytes));
    bytes ^= 0x3030303030303030;
    const int count = std::countr_zero((bytes | (bytes + 0x0606060606060606)) & 0xF0F0F0F0F0F0F0F0) / 8;
    bytes = bytes << (32 - 4 * count) << (32 - 4 * count);
    bytes = (bytes * 10 + (bytes >> 8)) & 0x00FF00FF00FF00FF;
    bytes = (bytes * 100 + (bytes >> 16)) & 0x0000FFFF0000FFFF;
    return {static_cast<uint32_t>(bytes * 10000 + (bytes >> 32)), count};
  }

  // False near the end of the text, where there is no room to read ahead. Words are found 64 characters at a time, so
  // that the processor need not finish one before it starts on the next.
  [[gnu::always_inline]] bool start_word() {
    if (starts_ == 0 && !find_starts()) return false;
    last_ = block_ + std::countr_zero(starts_);
    starts_ &= starts_ - 1;
    return true;
  }
  bool find_starts();
  double unusual_number(std::string_view what);
  int64_t unusual_integer(std::string_view what);
  [[noreturn]] void fail_expecting(std::string_view what, std::string_view found) const;

  std::string_view text_;
  std::string_view name_;
  const char* next_;
  const char* last_;
  const char* block_ = nullptr;
  uint64_t starts_ = 0;  // A bit for each character from block_ on that starts a word after next_.
};

}  // namespace orogen::mb

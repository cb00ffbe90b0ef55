// What was typed, and its meaning. Whatever makes no sense throws Error(bad_argument), naming the flag.
#pragma once

#include <map>

#include "orogen/options.h"

namespace orogen::cli {

class Arguments {
 public:
  [[nodiscard]] bool has(std::string_view flag) const { return flags.contains(flag); }
  // The last value given.
  [[nodiscard]] std::optional<std::string> text(std::string_view flag) const;
  [[nodiscard]] std::string required(std::string_view flag) const;
  [[nodiscard]] std::vector<std::string> all(std::string_view flag) const;
  [[nodiscard]] std::optional<double> number(std::string_view flag) const;
  [[nodiscard]] std::optional<int64_t> integer(std::string_view flag, int64_t min, int64_t max) const;
  // "WxH", or one number for a square. Throws Error(limit) past `limit`.
  [[nodiscard]] std::optional<GridSize> size(std::string_view flag, int limit = max_grid_side) const;

  // --do and --script, in the order given.
  [[nodiscard]] std::vector<Script> scripts() const;
  [[nodiscard]] uint64_t seed() const;
  [[nodiscard]] OpenOptions open_options() const;
  [[nodiscard]] ShapeOptions shape_options() const;
  [[nodiscard]] RenderOptions render_options() const;

  std::vector<std::string> operands;
  std::map<std::string, std::vector<std::string>, std::less<>> flags;
  std::vector<std::string> flag_order;  // The flag of each value, as they came.
  std::vector<std::string> words;       // As typed.
};

// Between `least` and `most` numbers, parted by commas. `shape` is for the message: "X,Y".
std::vector<double> parse_numbers(std::string_view flag, std::string_view text, size_t least, size_t most,
                                  std::string_view shape);

}  // namespace orogen::cli

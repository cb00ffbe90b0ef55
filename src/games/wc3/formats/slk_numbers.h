// The numbers of one row of a table. A cell that holds something else is named in a warning, and counts as empty.
#pragma once

#include "games/wc3/formats/slk.h"

namespace orogen::wc3 {

class SlkNumbers {
 public:
  SlkNumbers(const Slk& table, std::string_view key, Report& report)
      : table_(table), key_(key), row_(table.row(key)), report_(report) {}

  std::optional<double> operator()(std::string_view column) const {
    if (!row_ || row_->text(column).empty()) return std::nullopt;
    const std::optional<double> number = row_->number(column);
    if (!number) {
      warn(report_, "bad_table", "{}: row {}, column {}: '{:.40}' is not a number; the stock value applies",
           table_.name(), key_, column, row_->text(column));
    }
    return number;
  }

 private:
  const Slk& table_;
  std::string key_;
  std::optional<Slk::Row> row_;
  Report& report_;
};

}  // namespace orogen::wc3

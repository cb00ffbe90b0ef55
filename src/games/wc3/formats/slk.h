// SLK spreadsheets, in which the game keeps its tables. Row 1 names the columns and column 1 holds each row's key.
#pragma once

#include <map>
#include <optional>

#include "core/bytes.h"

namespace orogen::wc3 {

class Slk {
 public:
  class Row {
   public:
    // Columns are named in any case. A missing or empty cell, "_" and "-" all give "".
    [[nodiscard]] std::string_view text(std::string_view column) const;
    [[nodiscard]] std::optional<double> number(std::string_view column) const;

   private:
    friend class Slk;
    Row(const Slk& table, const std::map<int, std::string>& cells) : table_(&table), cells_(&cells) {}
    const Slk* table_;
    const std::map<int, std::string>* cells_;
  };

  Slk(ByteView bytes, std::string_view name);

  // The row lives as long as the table stays where it is.
  [[nodiscard]] std::optional<Row> row(std::string_view key) const;
  [[nodiscard]] size_t row_count() const { return keys_.size(); }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string name_;
  std::map<int, std::map<int, std::string>> rows_;  // Sparse, since a file can name any row and column.
  std::map<std::string, int, std::less<>> columns_;
  std::map<std::string, int, std::less<>> keys_;
};

}  // namespace orogen::wc3

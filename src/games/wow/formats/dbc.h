// DBC: one of the client's tables, as rows of 4-byte values and a block of text.
#pragma once

#include <optional>
#include <variant>

#include "orogen/report.h"
#include "vfs/vfs.h"

namespace orogen::wow {

class Dbc {
 public:
  // By column; the others are 0.
  using Row = std::map<size_t, std::variant<int, float, std::string>>;

  // Errors name file and cause.
  Dbc(Bytes bytes, std::string name);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] size_t rows() const { return rows_; }
  [[nodiscard]] size_t columns() const { return columns_; }
  // The row whose first column is this. Rows need not be sorted.
  [[nodiscard]] std::optional<size_t> row_of(uint32_t id) const;

  // Row and column must exist.
  [[nodiscard]] uint32_t integer(size_t row, size_t column) const;
  [[nodiscard]] float number(size_t row, size_t column) const;
  // Empty if the value points outside the block of text.
  [[nodiscard]] std::string_view text(size_t row, size_t column) const;

  // The file with more rows. The old ones keep their bytes, and their text its place.
  [[nodiscard]] Bytes with_rows(std::span<const Row> rows) const;

 private:
  Bytes bytes_;
  std::string name_;
  size_t rows_ = 0;
  size_t columns_ = 0;
  size_t text_offset_ = 0;
  std::vector<std::pair<uint32_t, uint32_t>> rows_by_id_;  // Sorted.
};

// DBFilesClient\TABLE.dbc as 3.3.5a has it. Empty if it is absent; with a warning too if it is damaged, or has another
// number of columns and so belongs to another version.
std::optional<Dbc> find_table(const Vfs& data, std::string_view table, size_t columns, Report& report);

}  // namespace orogen::wow

#include "games/wc3/formats/slk.h"

#include "core/text.h"

namespace orogen::wc3 {
namespace {

// Takes the next field off a record. A semicolon that is doubled or between quotes belongs to the field.
std::string next_slk_field(std::string_view& record) {
  const size_t closing_quote = record.starts_with("K\"") ? std::min(record.find('"', 2), record.size()) : 0;
  std::string field;
  size_t i = 0;
  for (; i < record.size(); ++i) {
    if (record.substr(i).starts_with(";;")) {
      ++i;
    } else if (record[i] == ';' && i >= closing_quote) {
      break;
    }
    field += record[i];
  }
  record.remove_prefix(std::min(i + 1, record.size()));
  return field;
}

std::string_view unquoted(std::string_view value) {
  return value.size() >= 2 && value.front() == '"' && value.back() == '"' ? value.substr(1, value.size() - 2) : value;
}

}  // namespace

Slk::Slk(ByteView bytes, std::string_view name) : name_(name) {
  const std::string text = decode_text(bytes);
  if (!trim(text).starts_with("ID")) fail(ErrorCode::bad_file, "{}: not an SLK table, which starts with ID", name);
  int x = 1;
  int y = 1;
  int line_number = 0;
  for (std::string_view record : split_lines(text)) {
    ++line_number;
    record = trim(record);
    const std::string type = next_slk_field(record);
    if (type == "E") break;
    if (type != "C" && type != "F") continue;
    std::optional<std::string> content;
    while (!record.empty()) {
      const std::string field = next_slk_field(record);
      if (field.empty()) continue;
      const std::string_view value = trim(std::string_view(field).substr(1));
      if (field[0] == 'K' && type == "C") content = unquoted(value);
      if (field[0] != 'X' && field[0] != 'Y') continue;
      const int64_t place = parse_integer(value).value_or(0);
      if (place < 1 || place > INT32_MAX) {
        fail(ErrorCode::bad_file, "{}:{}: '{:.20}' is not a column or row number", name, line_number, field);
      }
      (field[0] == 'X' ? x : y) = static_cast<int>(place);
    }
    if (!content) continue;
    if (y == 1) columns_.emplace(to_lower(*content), x);
    if (y > 1 && x == 1) keys_.emplace(*content, y);
    rows_[y][x] = std::move(*content);
  }
}

std::optional<Slk::Row> Slk::row(std::string_view key) const {
  const auto found = keys_.find(key);
  if (found == keys_.end()) return std::nullopt;
  return Row(*this, rows_.at(found->second));
}

std::string_view Slk::Row::text(std::string_view column) const {
  const auto x = table_->columns_.find(to_lower(column));
  const auto cell = x == table_->columns_.end() ? cells_->end() : cells_->find(x->second);
  if (cell == cells_->end() || cell->second == "_" || cell->second == "-") return {};
  return cell->second;
}

std::optional<double> Slk::Row::number(std::string_view column) const { return parse_number(text(column)); }

}  // namespace orogen::wc3

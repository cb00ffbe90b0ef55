#include "games/wow/formats/dbc.h"

#include <bit>

#include "core/fail.h"

namespace orogen::wow {
namespace {

constexpr size_t dbc_header_size = 20;

}  // namespace

Dbc::Dbc(Bytes bytes, std::string name) : bytes_(std::move(bytes)), name_(std::move(name)) {
  Reader reader(bytes_, name_);
  if (reader.read<std::array<char, 4>>() != std::array{'W', 'D', 'B', 'C'}) reader.fail("it does not begin with WDBC");
  const uint32_t rows = reader.u32();
  columns_ = reader.u32();
  const uint32_t row_size = reader.u32();
  const uint32_t text_size = reader.u32();
  if (columns_ == 0 || row_size != 4 * columns_)
    reader.fail("{} columns do not make rows of {} bytes", columns_, row_size);
  rows_ = reader.checked_count(rows, row_size, "rows");
  reader.skip(rows_ * row_size);
  text_offset_ = reader.position();
  reader.skip(text_size);
  bytes_.resize(reader.position());
  for (uint32_t row = 0; row < rows_; ++row) rows_by_id_.emplace_back(integer(row, 0), row);
  std::ranges::sort(rows_by_id_);
}

std::optional<size_t> Dbc::row_of(uint32_t id) const {
  const auto found = std::ranges::lower_bound(rows_by_id_, std::pair(id, 0U));
  if (found == rows_by_id_.end() || found->first != id) return std::nullopt;
  return found->second;
}

uint32_t Dbc::integer(size_t row, size_t column) const {
  uint32_t value = 0;
  std::memcpy(&value, &bytes_[dbc_header_size + 4 * (row * columns_ + column)], sizeof value);
  return value;
}

float Dbc::number(size_t row, size_t column) const { return std::bit_cast<float>(integer(row, column)); }

std::string_view Dbc::text(size_t row, size_t column) const {
  const std::string_view block = as_text(bytes_).substr(text_offset_);
  const std::string_view rest = block.substr(std::min<size_t>(integer(row, column), block.size()));
  return rest.substr(0, rest.find('\0'));
}

Bytes Dbc::with_rows(std::span<const Row> rows) const {
  std::string text(as_text(bytes_).substr(text_offset_));
  if (!text.ends_with('\0')) text += '\0';
  std::map<std::string, uint32_t> offsets;
  Writer out;
  out.bytes(ByteView(bytes_).first(text_offset_));
  for (const Row& row : rows) {
    for (size_t column = 0; column < columns_; ++column) {
      const auto value = row.contains(column) ? row.at(column) : 0;
      if (const auto* words = std::get_if<std::string>(&value)) {
        const auto [entry, is_new] = offsets.try_emplace(*words, static_cast<uint32_t>(text.size()));
        if (is_new) (text += *words) += '\0';
        out.u32(entry->second);
      } else if (const auto* number = std::get_if<float>(&value)) {
        out.f32(*number);
      } else {
        out.i32(std::get<int>(value));
      }
    }
  }
  out.tag(text);
  out.patch(4, static_cast<uint32_t>(rows_ + rows.size()));
  out.patch(16, static_cast<uint32_t>(text.size()));
  return out.take();
}

std::optional<Dbc> find_table(const Vfs& data, std::string_view table, size_t columns, Report& report) {
  try {
    std::optional<File> file = data.find(fmt::format("DBFilesClient/{}.dbc", table));
    if (!file) return std::nullopt;
    Dbc dbc(std::move(file->bytes), file->name);
    if (dbc.columns() == columns) return dbc;
    warn(report, "bad_table", "{} has {} columns and not the {} of 3.3.5a, so it is not used", dbc.name(),
         dbc.columns(), columns);
  } catch (const Error& error) {
    warn(report, "bad_table", "{}; the table is not used", error.what());
  }
  return std::nullopt;
}

}  // namespace orogen::wow

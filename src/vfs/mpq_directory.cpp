#include "vfs/mpq_directory.h"

#include <algorithm>
#include <utility>

#include "vfs/mpq_cipher.h"

namespace orogen::mpq {

Directory::Directory(std::vector<HashEntry> table, size_t block_count, std::span<const std::string> names)
    : table_(std::move(table)), block_count_(block_count) {
  for (size_t row = 0; row < table_.size(); ++row) {
    if (table_[row].is_vacant()) continue;
    if ((table_[row].block & entry_mask) < block_count) {
      rows_.emplace(table_[row].name, row);
    } else {
      table_[row] = {.block = HashEntry::vacated};  // It leads nowhere, and must not come to lead to a new member.
    }
  }
  for (const std::string& name : names) {
    if (contains(name)) names_.emplace(Tables::name_check(name), name);
  }
}

bool Directory::contains(std::string_view name) const { return rows_.contains(Tables::name_check(name)); }

void Directory::remove(std::string_view name) {
  const uint64_t check = Tables::name_check(name);
  for (auto [row, end] = rows_.equal_range(check); row != end; ++row)
    table_[row->second] = {.block = HashEntry::vacated};
  rows_.erase(check);
  names_.erase(check);
}

bool Directory::make_room(size_t more) {
  constexpr size_t spare_rows = 16;  // For editors that add members but never grow a table.
  const std::vector<bool> used = blocks_in_use();
  for (size_t block = used.size(); block-- > 0;) {
    if (!used[block]) free_blocks_.push_back(static_cast<uint32_t>(block));
  }
  const size_t needed = rows_.size() + more;
  const bool knows_all = std::ranges::all_of(rows_, [&](const auto& row) { return names_.contains(row.first); });
  if (needed * 8 < table_.size() * 7 || !knows_all) return needed <= table_.size();
  const std::vector<HashEntry> old = std::exchange(
      table_, std::vector<HashEntry>(std::max(table_.size(), std::bit_ceil(needed * 4 / 3 + spare_rows))));
  for (const auto& [check, row] : std::exchange(rows_, {})) insert(names_.at(check), old[row]);
  return true;
}

void Directory::insert(std::string_view name, const HashEntry& entry) {
  size_t row = hash(name, Hash::slot) % table_.size();
  while (!table_[row].is_vacant()) row = (row + 1) % table_.size();
  table_[row] = entry;
  rows_.emplace(entry.name, row);
}

uint32_t Directory::add(const std::string& name) {
  if (free_blocks_.empty()) free_blocks_.push_back(static_cast<uint32_t>(block_count_++));
  const uint32_t block = free_blocks_.back();
  free_blocks_.pop_back();
  insert(name, {Tables::name_check(name), 0, block});
  names_[Tables::name_check(name)] = name;
  return block;
}

std::vector<bool> Directory::blocks_in_use() const {
  std::vector<bool> used(block_count_);
  for (const auto& [check, row] : rows_) used[table_[row].block & entry_mask] = true;
  return used;
}

std::vector<std::string> Directory::names() const {
  std::vector<std::string> all;
  all.reserve(names_.size());
  for (const auto& [check, name] : names_) all.push_back(name);
  std::ranges::sort(all);
  return all;
}

}  // namespace orogen::mpq

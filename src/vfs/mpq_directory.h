// The hash table of an MPQ that is being written. Members whose names are unknown keep their rows and their numbers.
#pragma once

#include <map>

#include "vfs/mpq_tables.h"

namespace orogen::mpq {

class Directory {
 public:
  // The table's size is a power of two, or 0. `names` are those that are known.
  Directory(std::vector<HashEntry> table, size_t block_count, std::span<const std::string> names);

  [[nodiscard]] bool contains(std::string_view name) const;
  // In every language.
  void remove(std::string_view name);
  // Comes after remove() and before add(). False if the table is too small, and cannot grow for lack of names.
  bool make_room(size_t more);
  // Returns the number of the member's block.
  uint32_t add(const std::string& name);

  // For each block, whether a row leads to it.
  [[nodiscard]] std::vector<bool> blocks_in_use() const;
  [[nodiscard]] size_t block_count() const { return block_count_; }
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] const std::vector<HashEntry>& table() const { return table_; }

 private:
  void insert(std::string_view name, const HashEntry& entry);

  std::vector<HashEntry> table_;
  size_t block_count_;
  std::multimap<uint64_t, size_t> rows_;   // By name check.
  std::map<uint64_t, std::string> names_;  // The same.
  std::vector<uint32_t> free_blocks_;      // The lowest is last.
};

}  // namespace orogen::mpq

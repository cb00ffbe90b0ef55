// A list that starts as a shared, read-only one, of which each version keeps only the blocks that it changed.
#pragma once

#include <vector>

#include "kit/shared_table.h"

namespace orogen::mb {

// Threads are as for SharedTable.
template <class T, uint32_t BlockSize>
class SharedArray {
 public:
  explicit SharedArray(std::vector<T> items = {})
      : size_(static_cast<uint32_t>(items.size())), first_(std::make_shared<const std::vector<T>>(std::move(items))) {}

  [[nodiscard]] uint32_t size() const { return size_; }
  // The list as it started.
  [[nodiscard]] const std::vector<T>& first() const { return *first_; }

  const T& operator[](uint32_t index) const {
    const Block* block = blocks_.find(index / BlockSize);
    return block != nullptr ? (*block)[index % BlockSize] : (*first_)[index];
  }

  T& edit(uint32_t index) {
    const uint32_t key = index / BlockSize;
    if (const Block* old = blocks_.find(key)) return blocks_.edit(key, *old)[index % BlockSize];
    Block fresh{};
    const size_t start = size_t{key} * BlockSize;
    for (size_t i = start; i < std::min(start + BlockSize, first_->size()); ++i) fresh[i - start] = (*first_)[i];
    return blocks_.edit(key, fresh)[index % BlockSize];
  }

  // Returns its index.
  uint32_t add(T item) {
    edit(size_) = item;
    return size_++;
  }

  // Calls visit(index) by rising index for the items that differ, or that only one has. Both must have started as one.
  template <class Visit>
  void for_each_difference(const SharedArray& other, const Visit& visit) const {
    const uint32_t in_both = std::min(size_, other.size_);
    const uint32_t in_either = std::max(size_, other.size_);
    blocks_.for_each_difference(other.blocks_, [&](uint32_t key, const Block*, const Block*) {
      for (uint32_t i = key * BlockSize; i < std::min((key + 1) * BlockSize, in_either); ++i) {
        if (i >= in_both || !((*this)[i] == other[i])) visit(i);
      }
    });
  }

 private:
  using Block = std::array<T, BlockSize>;

  uint32_t size_;
  std::shared_ptr<const std::vector<T>> first_;
  SharedTable<Block> blocks_;
};

}  // namespace orogen::mb

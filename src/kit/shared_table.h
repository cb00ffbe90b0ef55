// A sparse array whose copies share all that they have in common. A copy costs nothing, a change costs one path of a
// shallow tree, and comparing two versions costs what differs.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "core/math.h"

namespace orogen {

// Reading is safe on any thread. To change one, copy a version that stays alive meanwhile, and change the copy on one
// thread: what only the copy owns is then changed in place.
template <class T>
class SharedTable {
 public:
  // Null where there is none.
  [[nodiscard]] const T* find(uint32_t key) const {
    if (!fits(key)) return nullptr;
    const void* at = root_.get();
    for (int level = levels_; level > 0 && at != nullptr; --level)
      at = static_cast<const Node*>(at)->children[digit(key, level)].get();
    return static_cast<const T*>(at);
  }

  // Null removes the entry.
  void set(uint32_t key, std::shared_ptr<const T> value) { slot(key) = std::const_pointer_cast<T>(std::move(value)); }

  // The entry, which no other version then shares. An absent one starts as `blank`.
  T& edit(uint32_t key, const T& blank = T()) {
    Link& link = slot(key);
    if (link.use_count() != 1) link = std::make_shared<T>(link ? *static_cast<const T*>(link.get()) : blank);
    return *static_cast<T*>(link.get());
  }

  // Calls visit(key, entry) by rising key.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for_each_difference(SharedTable(), [&](uint32_t key, const T* own, const T* /*other*/) { visit(key, *own); });
  }

  // Calls visit(key, own, other) by rising key wherever the two do not share one entry. Either may be null.
  template <class Visit>
  void for_each_difference(SharedTable other, const Visit& visit) const {
    SharedTable own = *this;
    while (own.levels_ < other.levels_) own.grow();
    while (other.levels_ < own.levels_) other.grow();
    compare(own.root_.get(), other.root_.get(), own.levels_, 0, visit);
  }

 private:
  static constexpr int digit_bits = 4;
  using Link = std::shared_ptr<void>;  // A Node, or an entry below the last level.
  struct Node {
    std::array<Link, 1 << digit_bits> children;
  };

  static size_t digit(uint32_t key, int level) { return key >> (digit_bits * (level - 1)) & ((1 << digit_bits) - 1); }
  [[nodiscard]] bool fits(uint32_t key) const { return uint64_t{key} >> (digit_bits * levels_) == 0; }

  void grow() {
    ++levels_;
    if (!root_) return;
    auto parent = std::make_shared<Node>();
    parent->children[0] = std::move(root_);
    root_ = std::move(parent);
  }

  Link& slot(uint32_t key) {
    while (!fits(key)) grow();
    Link* link = &root_;
    for (int level = levels_; level > 0; --level) {
      if (link->use_count() != 1) *link = std::make_shared<Node>(*link ? *static_cast<Node*>(link->get()) : Node());
      link = &static_cast<Node*>(link->get())->children[digit(key, level)];
    }
    return *link;
  }

  template <class Visit>
  static void compare(const void* own, const void* other, int level, uint32_t prefix, const Visit& visit) {
    if (own == other) return;
    if (level == 0) {
      visit(prefix, static_cast<const T*>(own), static_cast<const T*>(other));
      return;
    }
    const auto child = [](const void* node, uint32_t index) -> const void* {
      return node == nullptr ? nullptr : static_cast<const Node*>(node)->children[index].get();
    };
    for (uint32_t index = 0; index < 1 << digit_bits; ++index)
      compare(child(own, index), child(other, index), level - 1, prefix << digit_bits | index, visit);
  }

  Link root_;
  int levels_ = 0;
};

// A key for a square of the plan, each coordinate from 0 to 65535. Its bits alternate, so that neighbours mostly share
// their path through the table.
inline uint32_t square_key(glm::ivec2 square) {
  const auto spread = [](uint32_t bits) {
    bits = (bits | bits << 8) & 0x00FF00FF;
    bits = (bits | bits << 4) & 0x0F0F0F0F;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
  };
  return spread(square.x) | spread(square.y) << 1;
}

inline glm::ivec2 square_of_key(uint32_t key) {
  const auto gather = [](uint32_t bits) {
    bits &= 0x55555555;
    bits = (bits | bits >> 1) & 0x33333333;
    bits = (bits | bits >> 2) & 0x0F0F0F0F;
    bits = (bits | bits >> 4) & 0x00FF00FF;
    return static_cast<int>((bits | bits >> 8) & 0xFFFF);
  };
  return {gather(key), gather(key >> 1)};
}

}  // namespace orogen

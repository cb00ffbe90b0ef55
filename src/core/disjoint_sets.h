// Union-find over the numbers from 0.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace orogen {

class DisjointSets {
 public:
  explicit DisjointSets(size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

  // The lowest number in the set.
  size_t first_of(size_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  void join(size_t a, size_t b) {
    const auto [low, high] = std::minmax({first_of(a), first_of(b)});
    parents_[high] = low;
  }

 private:
  std::vector<size_t> parents_;
};

}  // namespace orogen

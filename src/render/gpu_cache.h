// The GPU's copies of shared, immutable objects. A copy lives as long as its original.
#pragma once

#include <memory>
#include <unordered_map>

namespace orogen {

template <class Original, class Copy>
class GpuCache {
 public:
  // A new entry is default-constructed.
  Copy& operator[](const std::shared_ptr<const Original>& original) {
    auto [place, added] = entries_.try_emplace(original.get());
    Entry& entry = place->second;
    if (!added && entry.original.expired()) {  // Another object has taken the address.
      entry.copy = Copy();
      added = true;
    }
    if (added) entry.original = original;
    return entry.copy;
  }

  void drop_unused() {
    std::erase_if(entries_, [](const auto& entry) { return entry.second.original.expired(); });
  }
  [[nodiscard]] size_t size() const { return entries_.size(); }

 private:
  struct Entry {
    std::weak_ptr<const Original> original;
    Copy copy{};
  };
  std::unordered_map<const Original*, Entry> entries_;
};

}  // namespace orogen

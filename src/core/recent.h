// Keeps the few values that were asked for last. Safe on any thread.
#pragma once

#include <algorithm>
#include <functional>
#include <list>
#include <memory>
#include <mutex>

namespace orogen {

template <class Key, class Value>
class Recent {
 public:
  using Ref = std::shared_ptr<const Value>;

  explicit Recent(size_t capacity) : capacity_(capacity) {}

  // Threads that want the same value wait for one of them to make it. A null result is not kept.
  Ref get(const Key& key, const std::function<Ref()>& make) {
    const std::shared_ptr<Entry> entry = entry_for(key);
    const std::lock_guard lock(entry->mutex);
    if (!entry->value) entry->value = make();
    return entry->value;
  }

  void clear() {
    const std::lock_guard lock(mutex_);
    entries_.clear();
  }

 private:
  struct Entry {
    Key key;
    std::mutex mutex;
    Ref value;
  };

  std::shared_ptr<Entry> entry_for(const Key& key) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find_if(entries_, [&](const auto& entry) { return entry->key == key; });
    if (found != entries_.end()) {
      entries_.splice(entries_.begin(), entries_, found);
    } else {
      entries_.emplace_front(std::make_shared<Entry>())->key = key;
      if (entries_.size() > capacity_) entries_.pop_back();
    }
    return entries_.front();
  }

  size_t capacity_;
  std::mutex mutex_;
  std::list<std::shared_ptr<Entry>> entries_;
};

}  // namespace orogen

// Values that are made when first asked for and then shared. Different keys can be made at the same time.
#pragma once

#include <map>
#include <mutex>

namespace orogen {

template <class Key, class T>
class Once {
 public:
  template <class Function>
  const T& get(const Key& key, const Function& make) {
    Entry* entry = nullptr;
    {
      const std::lock_guard lock(mutex_);
      entry = &entries_[key];
    }
    const std::lock_guard lock(entry->mutex);
    if (!entry->made) entry->value = make();
    entry->made = true;
    return entry->value;
  }

 private:
  struct Entry {
    std::mutex mutex;
    bool made = false;
    T value;
  };
  std::mutex mutex_;
  std::map<Key, Entry> entries_;
};

}  // namespace orogen

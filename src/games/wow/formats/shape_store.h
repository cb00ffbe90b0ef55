// The models of the game data, read when they are first asked for.
#pragma once

#include "core/recent.h"
#include "games/wow/formats/shape.h"
#include "vfs/vfs.h"

namespace orogen::wow {

// The file that a tile or a building means: before 3.0 they say .mdx or .mdl for an .m2.
GamePath model_file(const GamePath& name);

// Safe on any thread. It keeps those that were used last, and never reads one that someone still holds.
class ShapeStore {
 public:
  explicit ShapeStore(Vfs data) : data_(std::move(data)) {}

  [[nodiscard]] bool has_file(const GamePath& name) const { return data_.holder(model_file(name)) != nullptr; }
  // Null for one that is absent or damaged.
  [[nodiscard]] ShapeRef find(const GamePath& name) const;
  // Why all or a part of it cannot be shown; empty for a sound one.
  [[nodiscard]] std::string fault(const GamePath& name) const;

 private:
  struct Entry {
    std::mutex mutex;
    std::weak_ptr<const Shape> shape;
    std::string fault;
    bool is_unreadable = false;
  };

  [[nodiscard]] Entry& entry_of(const GamePath& file) const;
  [[nodiscard]] Shape read(const GamePath& file) const;

  Vfs data_;
  mutable std::mutex mutex_;
  mutable std::map<GamePath, Entry> entries_;
  mutable Recent<const Entry*, Shape> recent_{256};
};

}  // namespace orogen::wow

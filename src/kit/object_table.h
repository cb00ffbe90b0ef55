// A map's objects, found by id and by place, of which its versions share those that are the same.
#pragma once

#include <functional>

#include "kit/shared_table.h"
#include "map/object.h"

namespace orogen {

// Objects keep the order in which they were added. Places are in the game's own axes. Threads are as for SharedTable.
class ObjectTable {
 public:
  // Objects are filed in squares of this many game units.
  explicit ObjectTable(double square_size = 1) : square_size_(square_size) {}

  [[nodiscard]] size_t size() const { return size_; }
  // These point into the table. Null for an unknown id.
  [[nodiscard]] const Object* find(std::string_view id) const;
  [[nodiscard]] std::vector<const Object*> within(const Extent& places) const;

  // Replaces the one of its id, or comes last. Throws Error(limit) past max_objects.
  void put(Object object);
  // Nothing happens for an unknown id.
  void remove(std::string_view id);

  // Calls visit(own, other) for each entry that the two do not share. Either may be null.
  void for_each_difference(const ObjectTable& other,
                           const std::function<void(const Object* own, const Object* other)>& visit) const;

 private:
  using Slots = std::vector<uint32_t>;

  [[nodiscard]] std::optional<uint32_t> slot_of(std::string_view id) const;
  [[nodiscard]] glm::ivec2 square_at(DVec2 place) const;

  double square_size_;
  SharedTable<Object> objects_;  // By slot.
  SharedTable<Slots> by_id_;     // By a hash of it.
  SharedTable<Slots> by_square_;
  uint32_t next_slot_ = 0;
  size_t size_ = 0;
};

}  // namespace orogen

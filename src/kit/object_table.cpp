#include "kit/object_table.h"

#include "core/fail.h"

namespace orogen {
namespace {

constexpr int squares_each_way = 512;  // From the origin. What lies further is filed in the outermost.

uint32_t id_key(std::string_view id) { return std::hash<std::string_view>()(id) & 0xFFFF; }

}  // namespace

glm::ivec2 ObjectTable::square_at(DVec2 place) const {
  const DVec2 square = place / square_size_ + double{squares_each_way};
  return {floor_within(square.x, 0, 2 * squares_each_way - 1), floor_within(square.y, 0, 2 * squares_each_way - 1)};
}

std::optional<uint32_t> ObjectTable::slot_of(std::string_view id) const {
  const Slots* slots = by_id_.find(id_key(id));
  if (slots == nullptr) return std::nullopt;
  const auto found = std::ranges::find_if(*slots, [&](uint32_t slot) { return objects_.find(slot)->id == id; });
  return found == slots->end() ? std::nullopt : std::optional(*found);
}

const Object* ObjectTable::find(std::string_view id) const {
  const std::optional<uint32_t> slot = slot_of(id);
  return slot ? objects_.find(*slot) : nullptr;
}

std::vector<const Object*> ObjectTable::within(const Extent& places) const {
  std::vector<const Object*> found;
  if (places.empty()) return found;
  const glm::ivec2 first = square_at(places.low);
  const glm::ivec2 last = square_at(places.high);
  const size_t square_count = static_cast<size_t>(last.x - first.x + 1) * (last.y - first.y + 1);
  if (square_count > size_) {
    // A damaged file may place an object at NaN, which is still somewhere.
    const bool all = places == Extent::everywhere();
    objects_.for_each([&](uint32_t /*slot*/, const Object& object) {
      if (all || places.contains(object.place())) found.push_back(&object);
    });
    return found;
  }
  Slots slots;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (const Slots* filed = by_square_.find(square_key({x, y})))
        slots.insert(slots.end(), filed->begin(), filed->end());
    }
  }
  std::ranges::sort(slots);
  for (const uint32_t slot : slots) {
    const Object* object = objects_.find(slot);
    if (places.contains(object->place())) found.push_back(object);
  }
  return found;
}

void ObjectTable::put(Object object) {
  std::optional<uint32_t> slot = slot_of(object.id);
  if (slot) {
    std::erase(by_square_.edit(square_key(square_at(objects_.find(*slot)->place()))), *slot);
  } else {
    if (size_ == max_objects) fail(ErrorCode::limit, "the map would pass the limit of {} objects", max_objects);
    slot = next_slot_++;
    ++size_;
    by_id_.edit(id_key(object.id)).push_back(*slot);
  }
  by_square_.edit(square_key(square_at(object.place()))).push_back(*slot);
  objects_.set(*slot, std::make_shared<Object>(std::move(object)));
}

void ObjectTable::remove(std::string_view id) {
  const std::optional<uint32_t> slot = slot_of(id);
  if (!slot) return;
  std::erase(by_square_.edit(square_key(square_at(objects_.find(*slot)->place()))), *slot);
  std::erase(by_id_.edit(id_key(id)), *slot);
  objects_.set(*slot, nullptr);
  --size_;
}

void ObjectTable::for_each_difference(const ObjectTable& other,
                                      const std::function<void(const Object* own, const Object* other)>& visit) const {
  objects_.for_each_difference(other.objects_,
                               [&](uint32_t /*slot*/, const Object* own, const Object* old) { visit(own, old); });
}

}  // namespace orogen

#include "games/wow/formats/shape_store.h"

#include "games/wow/formats/wmo.h"

namespace orogen::wow {

GamePath model_file(const GamePath& name) {
  return name.extension() == ".mdx" || name.extension() == ".mdl" ? name.with_extension(".m2") : name;
}

ShapeStore::Entry& ShapeStore::entry_of(const GamePath& file) const {
  const std::lock_guard lock(mutex_);
  return entries_[file];
}

Shape ShapeStore::read(const GamePath& file) const {
  const std::optional<File> found = data_.find(file);
  if (!found) fail(ErrorCode::not_found, "{} is not in the game data", file.text());
  const auto companions = [&](const std::string& ending) {
    return data_.find(file.with_extension("").text() + ending);
  };
  return file.extension() == ".wmo" ? read_wmo(*found, companions) : read_m2(*found, companions);
}

ShapeRef ShapeStore::find(const GamePath& name) const {
  const GamePath file = model_file(name);
  Entry& entry = entry_of(file);
  const std::lock_guard lock(entry.mutex);
  ShapeRef shape = entry.shape.lock();
  if (shape || entry.is_unreadable) return shape;
  try {
    entry.shape = shape = std::make_shared<const Shape>(read(file));
    entry.fault = shape->fault;
    (void)recent_.get(&entry, [&] { return shape; });
  } catch (const Error& error) {
    entry.fault = error.what();
    entry.is_unreadable = true;
  }
  return shape;
}

std::string ShapeStore::fault(const GamePath& name) const {
  (void)find(name);
  Entry& entry = entry_of(model_file(name));
  const std::lock_guard lock(entry.mutex);
  return entry.fault;
}

}  // namespace orogen::wow

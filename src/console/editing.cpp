#include "console/editing.h"

#include "api/access.h"

namespace orogen {

void DirectEditing::adopt(History history) {
  file_ = WorldAccess::open(history.world()).path;
  history_ = std::move(history);
}

void DirectEditing::open(const Path& map) {
  History opened(World::open(map, options_, view_.report()));
  view_.show(WorldAccess::open(opened.world()));
  view_.aim({});
  adopt(std::move(opened));
}

void DirectEditing::change(Change change) {
  change(*history_, view_.report());
  view_.show(WorldAccess::open(history_->world()));
}

void DirectEditing::save(const std::optional<Path>& path) {
  history_->world().save(path.value_or(file_), view_.report());
  file_ = path.value_or(file_);
}

}  // namespace orogen

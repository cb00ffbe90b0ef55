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

void DirectEditing::reload() {
  if (!history_ || history_->size() > 0) return;
  History opened(World::open(WorldAccess::open(history_->world()).path, options_, view_.report()));
  const OpenMap& open = WorldAccess::open(opened.world());
  view_.show(open, open.map->scene(view_.report()));
  history_ = std::move(opened);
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

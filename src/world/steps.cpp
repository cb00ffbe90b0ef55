#include "world/steps.h"

#include "world/games.h"
#include "world/open_map.h"

namespace orogen {

std::span<const Verb* const> all_verbs() {
  static const std::vector<const Verb*> table = [] {
    std::vector<const Verb*> verbs;
    for (const Verb& verb : common_verbs()) verbs.push_back(&verb);
    for (const Game* game : games()) {
      if (game->verbs == nullptr) continue;
      for (const Verb& verb : game->verbs()) verbs.push_back(&verb);
    }
    return verbs;
  }();
  return table;
}

EditState edit_state(const Game* game, uint64_t seed, std::shared_ptr<const OpenOptions> options) {
  const auto open_other = [options = std::move(options), opened = std::map<Path, OtherMap>()](const Path& path,
                                                                                              Report& report) mutable {
    if (!opened.contains(path)) {
      OpenOptions other_options = options ? *options : OpenOptions();
      other_options.map.clear();
      const OpenMap other = open_map(path, other_options, report);
      opened[path] = {other.map, other.game};
    }
    return opened[path];
  };
  return {.game = game, .seed = seed, .open_other = open_other};
}

}  // namespace orogen

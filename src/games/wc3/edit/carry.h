// How the grid that a follower was made for lies in the grid of now.
#pragma once

#include "games/wc3/edit/version.h"

namespace orogen::wc3 {

struct Carry {
  Carry(const Follower& follower, const Ground& now)
      : before(follower.true_of->ground),
        back(now.frame().motion().then(follower.motion.inverse()).then(before.frame().motion().inverse())),
        kept(now.frame().motion().inverse()(follower.kept)),
        is_still(back == Motion() && kept == Extent::of(now.land.cells()) && before.land.cells() == now.land.cells()) {}

  // The sample that one was, where there are `per_cell` to a cell each way. Empty on new ground.
  [[nodiscard]] std::optional<glm::ivec2> old_sample(glm::ivec2 at, int per_cell) const {
    const DVec2 middle = (DVec2(at) + 0.5) / static_cast<double>(per_cell);
    if (!kept.contains(middle)) return std::nullopt;
    return glm::clamp(glm::ivec2(back(middle) * static_cast<double>(per_cell)), {0, 0},
                      before.land.size() * per_cell - 1);
  }

  const Ground& before;
  Motion back;    // From cells of now to cells of then.
  Extent kept;    // In cells of now.
  bool is_still;  // The two grids are the same.
};

}  // namespace orogen::wc3

// The one table of steps: the common verbs, and those that games add.
#pragma once

#include "edit/verb.h"

namespace orogen {

std::span<const Verb* const> all_verbs();

// For steps on a map of this game, or on a new world that is meant for it. A map that a step names is opened with the
// same game data, once for each run.
EditState edit_state(const Game* game, uint64_t seed, std::shared_ptr<const OpenOptions> options);

}  // namespace orogen

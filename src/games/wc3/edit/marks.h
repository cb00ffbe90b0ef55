// The World Editor bakes doodads into the pathing and the shadows, from files that only the game has. What each one
// left there can be read off the map itself, and goes along when it is moved, removed or copied.
#pragma once

#include "games/wc3/edit/pathing.h"

namespace orogen::wc3 {

enum class MarkKind {
  pathing,  // It turns with its doodad. Trees have none: the game blocks for them until they are felled.
  shadow,   // It lies to the north-east.
};

struct Marking {
  MarkKind kind = MarkKind::pathing;
  std::function<Samples()> old_marks;        // The bits of the follower's samples that its ground does not explain.
  std::function<uint8_t(glm::ivec2)> plain;  // What the ground of now gives a sample.
  bool starts_bare = false;                  // No marks were carried over, so every doodad needs its own.
};

void follow_doodads(Samples& samples, const Follower& follower, const Contents& now, const Marking& marking);

}  // namespace orogen::wc3

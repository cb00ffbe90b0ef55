// The names of towns, written on a picture.
#pragma once

#include <span>

#include "scene/scene.h"

namespace orogen {

struct Label {
  const Place* place = nullptr;
  Vec2 corner{0};  // The top left of the text, in pixels from the picture's top left.
  float size = 0;  // The height of a line, in pixels.
};

// The labels that are in view and overlap none of a higher rank.
std::vector<Label> lay_out_labels(std::span<const Place> places, const Camera& camera, glm::ivec2 picture_size);
// Light letters with a dark halo, which read on any ground.
void draw_labels(Image& picture, std::span<const Label> labels);

}  // namespace orogen

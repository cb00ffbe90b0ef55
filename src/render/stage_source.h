// Writes the GLSL of one pass. Numbers go into parameters, so that materials of one shape share a program.
#pragma once

#include "render/pass.h"

namespace orogen {

struct FoldedStages {
  const Stages& material;
  // Either the first replaces the frame's colour, or all have one blend: add, alpha or multiply. None is fog alone.
  std::span<const Stage> stages;
  Variant variant;
  bool covered_by_fog = false;
};

Pass write_pass(const FoldedStages& fold);

}  // namespace orogen

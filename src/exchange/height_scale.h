// What the samples of a height file mean. It is kept beside the file, since paint programs drop what is inside it.
#pragma once

#include "core/files.h"
#include "orogen/grid.h"

namespace orogen {

struct HeightScale {
  static constexpr int version = 1;

  GridSize cells;  // The file has one more sample each way.
  // The heights, in cells, of the lowest and the highest integer sample. Float samples are heights as they stand.
  double black = 0;
  double white = 1;
  double cell_size = 1;   // Game units, for information.
  GridSize source_cells;  // The grid of the map that the heights came from, and the part of it that they cover.
  GridWindow source_window;
  // Earlier files lack these three.
  std::string source_digest;  // Of the map's heights in that window.
  std::string id;             // The same in the companion and inside the picture, even when one is changed by hand.
  std::string sketch;         // See sketch_of.
};

// "hills.png" has "hills.png.scale.json".
Path scale_path(const Path& heights);

std::string encode_scale(const HeightScale& scale);
// Throws Error(bad_file), or Error(unsupported) for a later version.
HeightScale decode_scale(std::string_view json, std::string_view name);

}  // namespace orogen

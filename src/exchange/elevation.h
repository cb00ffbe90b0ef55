// Heights from an image or from elevation data.
#pragma once

#include "core/math.h"
#include "exchange/height_scale.h"
#include "orogen/options.h"
#include "terrain/source.h"

namespace orogen {

// Where samples lie on Earth, in degrees of longitude and latitude.
struct DegreeGrid {
  DVec2 north_west{0};  // Of the first sample's middle.
  DVec2 step{1};        // To the east and to the south.
};

struct Elevation {
  int width = 0;  // Samples.
  int height = 0;
  std::vector<float> samples;  // Northern row first. NaN is a void.
  float step = 0;              // Between two values that the file can hold, or 0 for floats.
  std::string unit;            // Of the samples: "cells", "metres" or "levels".
  double aspect = 1;           // The ground's width of a sample over its height.
  std::optional<HeightScale> scale;
  std::optional<DegreeGrid> degrees;

  [[nodiscard]] GridSize cells() const { return {width - 1, height - 1}; }
};

// The ground's width of a sample over its height, from the steps between samples and the grid's latitude, if it has
// one.
double ground_aspect(DVec2 step, const Elevation& grid);

bool is_elevation_file(const Path& path);
// With voids filled and 8-bit terraces smoothed. `input_size` gives the samples of a raw file that is not square.
Elevation read_elevation(const Path& path, std::optional<SampleCount> input_size, Report& report,
                         SampleType type = SampleType::guess);
// The same from memory, with what its scale file says. `name` has the extension.
Elevation decode_elevation(ByteView bytes, const std::string& name, std::optional<SampleCount> input_size,
                           const std::optional<HeightScale>& scale, Report& report,
                           SampleType type = SampleType::guess);

// Its heights are the samples as they stand.
TerrainSourceRef source_of(Elevation elevation);

}  // namespace orogen

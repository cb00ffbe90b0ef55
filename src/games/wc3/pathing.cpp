#include "games/wc3/pathing.h"

#include "core/parallel.h"

namespace orogen::wc3 {
namespace {

using namespace path_bit;

constexpr uint8_t blocked_land = no_walking | no_building | not_water | no_amphibians;

uint8_t pathing_of(const Ground& ground, glm::ivec2 sample) {
  const Landform& land = ground.land;
  const glm::ivec2 cell = sample / samples_per_cell;
  const glm::ivec2 nearest = (sample + samples_per_cell / 2) / samples_per_cell;
  const Corner& corner = land.corner(nearest);
  const uint8_t blighted = corner.blight() ? blight : 0;
  if (land.corner(cell).margin() || land.corner(cell).boundary()) return blocked_land | no_flying | blighted;
  if (!land.is_ground(cell)) {
    const bool sunk = std::ranges::all_of(cell_corners, [&](glm::ivec2 step) { return ground.depth(cell + step) > 0; });
    return sunk ? no_walking | no_building : blocked_land | blighted;
  }
  if (corner.has_water()) {
    if (ground.depth(nearest) > wading_depth) return no_walking | no_building;
    if (ground.depth_at(Samples::point(sample)) > floating_depth) return no_building;
  }
  const bool buildable = ground.tile(nearest).buildable && ground.depth(nearest) <= 0 ;
  return not_water | blighted | (buildable ? 0 : no_building);
}

bool moved(const Landform& before, const Landform& after, glm::ivec2 cell) {
  return std::ranges::any_of(cell_corners, [&](glm::ivec2 step) {
    return before.corner(cell + step).height != after.corner(cell + step).height;
  });
}

}  // namespace

Samples read_pathing(ByteView bytes, std::string_view name, GridSize cells) {
  Reader reader(bytes, name);
  if (reader.tag() != "MP3W") reader.fail("not a pathing map, which starts with MP3W");
  reader.skip(4);
  const auto size = reader.read<glm::ivec2>();
  Samples pathing(cells);
  if (size != pathing.size) {
    reader.fail("{}x{} samples, but the terrain needs {}x{}", size.x, size.y, pathing.size.x, pathing.size.y);
  }
  pathing.bytes = reader.array<uint8_t>(std::ssize(pathing.bytes), "samples");
  return pathing;
}

Bytes write_pathing(const Samples& pathing) {
  Writer writer;
  writer.tag("MP3W");
  writer.i32(0);
  writer.write(pathing.size);
  writer.bytes(pathing.bytes);
  return writer.take();
}

Samples bake_pathing(const Ground& ground) {
  Samples pathing(ground.land.cells());
  parallel_for(pathing.size.y, [&](size_t y) {
    for (glm::ivec2 at(0, y); at.x < pathing.size.x; ++at.x) pathing.bytes[pathing.index(at)] = pathing_of(ground, at);
  });
  return pathing;
}

void refresh_pathing(Samples& stored, const Ground& before, const Ground& after) {
  parallel_for(stored.size.y, [&](size_t y) {
    for (glm::ivec2 at(0, y); at.x < stored.size.x; ++at.x) {
      const glm::ivec2 cell = at / samples_per_cell;
      uint8_t& sample = stored.bytes[stored.index(at)];
      // Moving the ground changes pathing through its water alone, and never frees what a doodad blocks.
      if (!after.land.has_water(cell) || !moved(before.land, after.land, cell)) continue;
      if ((sample & no_amphibians & ~pathing_of(before, at)) != 0) continue;
      const bool was_wet = (sample & not_water) == 0 || before.depth_at(Samples::point(at)) > -floating_depth;
      const uint8_t explained = pathing_of(before, at) | (was_wet ? no_walking | no_building : 0);
      sample = pathing_of(after, at) | (sample & ~explained & ~not_water & ~blight);
    }
  });
}

Samples bake_shadows(const Landform& land) {
  // The sun stands in the south-west, 45 degrees up, so a shadow's top sinks by this much over a diagonal step.
  constexpr float drop = cell_size / samples_per_cell * std::numbers::sqrt2_v<float>;
  Samples shadows(land.cells());
  std::vector<float> tops(shadows.size.x + shadows.size.y, -infinity);  // One for each diagonal.
  for_each_point({0, 0}, shadows.size, [&](glm::ivec2 at) {
    const float height = land.height_at(Samples::point(at));
    float& top = tops[at.x - at.y + shadows.size.y];
    top = std::max(top - drop, height);
    if (top > height + 1) shadows.bytes[shadows.index(at)] = 255;
  });
  return shadows;
}

void refresh_shadows(Bytes& stored, const Landform& before, const Landform& after) {
  std::array<Bytes, 2> baked;
  parallel_for(2, [&](size_t i) { baked[i] = bake_shadows(i == 0 ? before : after).bytes; });
  for (size_t i = 0; i < stored.size(); ++i) {
    if (baked[0][i] != baked[1][i]) stored[i] = baked[1][i];
  }
}

std::vector<uint32_t> label_areas(glm::ivec2 size, const std::function<bool(size_t)>& is_open) {
  const size_t width = size.x;
  std::vector<uint32_t> labels(width * size.y);
  std::vector<size_t> waiting;
  uint32_t count = 0;
  const auto reach = [&](size_t index) {
    if (index >= labels.size() || labels[index] != 0 || !is_open(index)) return;
    labels[index] = count;
    waiting.push_back(index);
  };
  for (size_t seed = 0; seed < labels.size(); ++seed) {
    if (labels[seed] != 0 || !is_open(seed)) continue;
    ++count;
    reach(seed);
    while (!waiting.empty()) {
      const size_t index = waiting.back();
      waiting.pop_back();
      reach(index - width);  // Wraps past the end in the first row.
      reach(index + width);
      if (index % width > 0) reach(index - 1);
      if (index % width < width - 1) reach(index + 1);
    }
  }
  return labels;
}

}  // namespace orogen::wc3

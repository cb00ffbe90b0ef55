#include "games/wc3/edit/pathing.h"

#include "core/parallel.h"

namespace orogen::wc3 {
namespace {

using namespace path_bit;

constexpr uint8_t blocked_land = no_walking | no_building | not_water | no_amphibians;

// Interpolates values at a cell's corners at one of its samples.
float between_corners(const Vec4& values, glm::ivec2 sample) {
  const Vec2 t = Samples::point(sample);
  return glm::mix(glm::mix(values[0], values[1], t.x), glm::mix(values[3], values[2], t.x), t.y);
}

// What the ground gives the samples of one cell, which count from its south-west corner.
class CellPathing {
 public:
  CellPathing(const Ground& ground, glm::ivec2 cell) {
    const Landform& land = ground.land;
    bool sunk = true;
    for (int i = 0; i < 4; ++i) {
      depths_[i] = ground.water_height(cell + cell_corners[i]) - land.height(cell + cell_corners[i]);
      sunk = sunk && ground.depth(cell + cell_corners[i]) > 0;
    }
    for (int i = 0; i < 4; ++i) {
      const glm::ivec2 at = cell + cell_corners[i];
      const uint8_t blighted = land.corner(at).blight() ? blight : 0;
      const bool has_water = land.corner(at).has_water();
      if (land.corner(cell).margin() || land.corner(cell).boundary()) {
        quarters_[i] = blocked_land | no_flying | blighted;
      } else if (!land.is_ground(cell)) {
        quarters_[i] = sunk ? no_walking | no_building : blocked_land | blighted;
      } else if (has_water && depths_[i] > wading_depth) {
        quarters_[i] = no_walking | no_building;
      } else {
        quarters_[i] = not_water | blighted | (ground.tile(at).buildable && ground.depth(at) <= 0 ? 0 : no_building);
        may_be_shallows_[i] = has_water;
      }
    }
  }

  [[nodiscard]] float depth(glm::ivec2 sample) const { return between_corners(depths_, sample); }
  [[nodiscard]] uint8_t at(glm::ivec2 sample) const {
    const size_t nearest = sample.y < 2 ? sample.x / 2 : 3 - sample.x / 2;
    return may_be_shallows_[nearest] && depth(sample) > floating_depth ? no_building : quarters_[nearest];
  }

 private:
  Vec4 depths_{0};
  std::array<uint8_t, 4> quarters_{};  // By corner, as is the next.
  std::array<bool, 4> may_be_shallows_{};
};

template <class Function>
void for_each_sample(const Function& visit) {
  for_each_cell({samples_per_cell, samples_per_cell}, visit);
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
  for_each_cell(ground.land.cells(), [&](glm::ivec2 cell) {
    const CellPathing given(ground, cell);
    for_each_sample([&](glm::ivec2 at) { pathing.bytes[pathing.index(cell * samples_per_cell + at)] = given.at(at); });
  });
  return pathing;
}

void refresh_pathing(Samples& stored, const Ground& before, const Ground& after) {
  for_each_cell(after.land.cells(), [&](glm::ivec2 cell) {
    // Moving the ground changes pathing through its water alone, and never frees what a doodad blocks.
    if (!after.land.has_water(cell) || !moved(before.land, after.land, cell)) return;
    const CellPathing was(before, cell);
    const CellPathing now(after, cell);
    for_each_sample([&](glm::ivec2 at) {
      uint8_t& sample = stored.bytes[stored.index(cell * samples_per_cell + at)];
      if ((sample & no_amphibians & ~was.at(at)) != 0) return;
      const bool was_wet = (sample & not_water) == 0 || was.depth(at) > -floating_depth;
      const uint8_t explained = was.at(at) | (was_wet ? no_walking | no_building : 0);
      sample = now.at(at) | (sample & ~explained & ~not_water & ~blight);
    });
  });
}

Samples bake_shadows(const Landform& land) {
  // The sun stands in the south-west, 45 degrees up, so a shadow's top sinks by this much over a diagonal step.
  constexpr float drop = cell_size / samples_per_cell * std::numbers::sqrt2_v<float>;
  Samples shadows(land.cells());
  // One for each diagonal. Cell by cell, each is still walked away from the sun.
  std::vector<float> tops(shadows.size.x + shadows.size.y, -infinity);
  for_each_cell(land.cells(), [&](glm::ivec2 cell) {
    Vec4 heights;
    for (int i = 0; i < 4; ++i) heights[i] = land.height(cell + cell_corners[i]);
    for_each_sample([&](glm::ivec2 sample) {
      const glm::ivec2 at = cell * samples_per_cell + sample;
      const float height = between_corners(heights, sample);
      float& top = tops[at.x - at.y + shadows.size.y];
      top = std::max(top - drop, height);
      if (top > height + 1) shadows.bytes[shadows.index(at)] = 255;
    });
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

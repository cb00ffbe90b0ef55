#include "games/wc3/edit/pathing.h"

#include "core/parallel.h"
#include "games/wc3/edit/carry.h"
#include "games/wc3/edit/marks.h"

namespace orogen::wc3 {
namespace {

using namespace path_bit;

constexpr size_t pathing_header_size = 16;
constexpr uint8_t blocked_land = no_walking | no_building | not_water | no_amphibians;

// Interpolates values at a cell's corners at one of its samples.
float between_corners(const Vec4& values, glm::ivec2 sample) {
  const Vec2 t = Samples::point(sample);
  return glm::mix(glm::mix(values[0], values[1], t.x), glm::mix(values[3], values[2], t.x), t.y);
}

// What the ground gives the samples of one cell, which count from its south-west corner. Each quarter of the cell goes
// by its own corner.
class CellPathing {
 public:
  CellPathing(const Ground& ground, glm::ivec2 cell) {
    const Landform& land = ground.land;
    std::array<float, 4> depths{};
    for (size_t i = 0; i < 4; ++i)
      depths[i] = ground.water_height(cell + cell_corners[i]) - land.height(cell + cell_corners[i]);
    // Boats need the whole cell under the water's level, or else water that is too deep to wade.
    const bool is_sunk = std::ranges::min(depths) > 0;
    const bool is_outside = land.corner(cell).margin() || land.corner(cell).boundary();
    const bool is_ground = land.is_ground(cell);
    for (size_t i = 0; i < 4; ++i) {
      const glm::ivec2 at = cell + cell_corners[i];
      const uint8_t blighted = land.corner(at).blight() ? blight : 0;
      const bool is_wet = land.corner(at).has_water() && depths[i] > 0;
      if (is_outside) {
        quarters_[i] = blocked_land | no_flying | blighted;
      } else if (is_wet && (depths[i] >= wading_depth || (is_sunk && !is_ground))) {
        quarters_[i] = no_walking | no_building;
      } else if (!is_ground || is_abyss(ground.tile(at))) {
        quarters_[i] = blocked_land | blighted;
      } else if (is_wet && is_sunk) {
        quarters_[i] = no_building;
      } else {
        quarters_[i] = not_water | blighted | (ground.tile(at).buildable && !is_wet ? 0 : no_building);
      }
    }
  }

  [[nodiscard]] uint8_t at(glm::ivec2 sample) const {
    return quarters_[sample.y < 2 ? sample.x / 2 : 3 - sample.x / 2];
  }

 private:
  static bool is_abyss(const Tile& tile) { return !tile.buildable && (tile.id == "Oaby" || tile.id == "cOc1"); }

  std::array<uint8_t, 4> quarters_{};  // By corner.
};

template <class Function>
void for_each_sample(const Function& visit) {
  for_each_cell({samples_per_cell, samples_per_cell}, visit);
}

// A stored sample, once what the ground gives it has gone from `was` to `now`.
uint8_t updated_sample(uint8_t sample, uint8_t was, uint8_t now) {
  const uint8_t changed = was ^ now;
  const auto with_new = [&](uint8_t bits) -> uint8_t { return (sample & ~bits) | (now & bits); };
  if (changed == 0) return sample;
  // A cliff is blocked whatever a doodad has cleared.
  if ((changed & now & no_amphibians) != 0) return sample | now;
  // What a doodad blocks stays blocked.
  if ((sample & no_amphibians & ~was) != 0) return with_new(changed & (blight | no_flying));
  // Paint changes nothing else.
  if ((changed & ~(blight | no_building)) == 0)
    return with_new((sample & no_walking) != 0 ? changed & blight : changed);
  // Shallows that come to float a boat, or cease to, change nothing else either.
  if (changed == not_water) return with_new(changed);
  const bool was_wet = (sample & was & not_water) == 0;
  const uint8_t explained = was | not_water | blight | (was_wet ? no_walking | no_building : 0);
  return now | (sample & ~explained);
}

// Calls put(sample, value) for those of one cell. `stored` has the samples of `before`, which is the carry's ground.
template <class Put>
void follow_cell(ByteView stored, const Ground& before, const Ground& after, const Carry& carry, glm::ivec2 cell,
                 const Put& put) {
  const CellPathing now(after, cell);
  const std::optional<glm::ivec2> old_cell = carry.old_sample(cell, 1);
  if (!old_cell) {
    for_each_sample([&](glm::ivec2 at) { put(cell * samples_per_cell + at, now.at(at)); });
    return;
  }
  const CellPathing was(before, *old_cell);
  // Whatever blocked a cliff goes with it.
  const bool was_levelled = !before.land.is_ground(*old_cell) && after.land.is_ground(cell);
  const size_t row = static_cast<size_t>(before.land.cells().width) * samples_per_cell;
  for_each_sample([&](glm::ivec2 at) {
    const glm::ivec2 sample = cell * samples_per_cell + at;
    const glm::ivec2 old = carry.is_still ? sample : carry.old_sample(sample, samples_per_cell).value_or(glm::ivec2(0));
    const glm::ivec2 within = old % samples_per_cell;
    put(sample, was_levelled ? now.at(at) : updated_sample(stored[old.y * row + old.x], was.at(within), now.at(at)));
  });
}

// What doodads block: on level ground, where our bake is sure, all that it does not explain.
Samples doodad_pathing(const Samples& stored, const Ground& ground) {
  Samples marks(ground.land.cells());
  for_each_cell(ground.land.cells(), [&](glm::ivec2 cell) {
    const auto is_ramp = [&](glm::ivec2 step) { return ground.land.corner(cell + step).ramp(); };
    if (ground.land.kind(cell) != CellKind::level || std::ranges::any_of(cell_corners, is_ramp)) return;
    const CellPathing given(ground, cell);
    for_each_sample([&](glm::ivec2 at) {
      const size_t index = stored.index(cell * samples_per_cell + at);
      const uint8_t more = stored.bytes[index] & ~given.at(at) & ~blight;
      if ((more & no_amphibians) != 0 || given.at(at) == not_water) marks.bytes[index] = more;
    });
  });
  return marks;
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

Samples read_shadows(ByteView bytes, std::string_view name, GridSize cells) {
  Samples shadows(cells);
  if (bytes.size() != shadows.bytes.size()) {
    fail(ErrorCode::bad_file, "{}: {} samples, but the terrain needs {}", name, bytes.size(), shadows.bytes.size());
  }
  shadows.bytes.assign(bytes.begin(), bytes.end());
  return shadows;
}

Bytes write_pathing(const Samples& pathing) {
  Writer writer;
  writer.tag("MP3W");
  writer.i32(0);
  writer.write(pathing.size);
  writer.bytes(pathing.bytes);
  return writer.take();
}

Samples bake_pathing(const Ground& unfocused) {
  const Ground ground = unfocused.focused();
  Samples pathing(ground.land.cells());
  for_each_cell(ground.land.cells(), [&](glm::ivec2 cell) {
    const CellPathing given(ground, cell);
    for_each_sample([&](glm::ivec2 at) { pathing.bytes[pathing.index(cell * samples_per_cell + at)] = given.at(at); });
  });
  return pathing;
}

Samples followed_pathing(const Follower& follower, const Contents& now) {
  const Carry carry(follower, now.ground);
  const Samples stored = read_pathing(follower.file->bytes, follower.file->name, carry.before.land.cells());
  const Ground before = carry.before.focused();
  const Ground after = now.ground.focused();
  Samples pathing = carry.is_still ? stored : Samples(after.land.cells());
  const Extents changed = carry.is_still ? grown(after.changed_since(before), 1) : Extents{Extent::everywhere()};
  constexpr int side = 8;
  const std::vector<glm::ivec2> blocks = blocks_reached(changed, side, after.land.size() / side + 1);
  parallel_for(blocks.size(), [&](size_t i) {
    for_each_point(blocks[i] * side, glm::min((blocks[i] + 1) * side, after.land.size()), [&](glm::ivec2 cell) {
      follow_cell(stored.bytes, before, after, carry, cell,
                  [&](glm::ivec2 sample, uint8_t value) { pathing.bytes[pathing.index(sample)] = value; });
    });
  });
  const auto plain = [&](glm::ivec2 at) { return CellPathing(after, at / samples_per_cell).at(at % samples_per_cell); };
  follow_doodads(
      pathing, follower, now,
      {.kind = MarkKind::pathing, .old_marks = [&] { return doodad_pathing(stored, before); }, .plain = plain});
  return pathing;
}

Samples current_pathing(const Version& version) {
  const Follower* follower = version.follower(member::pathing);
  if (follower == nullptr) return bake_pathing(version.ground);
  try {
    return followed_pathing(*follower, version);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::cancelled) throw;
    return bake_pathing(version.ground);
  }
}

uint8_t pathing_at(const Version& version, Vec2 point) {
  const Ground& ground = version.ground;
  const glm::ivec2 cell = ground.land.cell_at(point);
  const glm::ivec2 within =
      glm::clamp(glm::ivec2((point - Vec2(cell)) * float{samples_per_cell}), 0, samples_per_cell - 1);
  uint8_t found = CellPathing(ground, cell).at(within);
  const Follower* follower = version.follower(member::pathing);
  if (follower == nullptr) return found;
  const Carry carry(*follower, ground);
  const glm::ivec2 size = carry.before.land.size() * samples_per_cell;
  const ByteView bytes = follower->file->bytes;
  const bool fits = bytes.size() >= pathing_header_size + static_cast<size_t>(size.x) * size.y &&
                    Reader(bytes.subspan(8), "").read<glm::ivec2>() == size;
  if (!fits) return found;
  follow_cell(bytes.subspan(pathing_header_size), carry.before, ground, carry, cell,
              [&](glm::ivec2 sample, uint8_t value) {
                if (sample == cell * samples_per_cell + within) found = value;
              });
  return found;
}

Samples bake_shadows(const Landform& land) {
  // The sun stands in the south-west, 30.5 degrees up, so a shadow's top sinks by this much over a diagonal step.
  constexpr float sun_slope = 0.589F;
  constexpr float drop = cell_size / samples_per_cell * std::numbers::sqrt2_v<float> * sun_slope;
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

Samples followed_shadows(const Follower& follower, const Contents& now, Report& report) {
  const Carry carry(follower, now.ground);
  const Samples stored = read_shadows(follower.file->bytes, follower.file->name, carry.before.land.cells());
  std::array<std::optional<Samples>, 2> baked;
  parallel_for(2, [&](size_t i) { baked[i] = bake_shadows((i == 0 ? carry.before : now.ground).land.focused()); });
  const Samples& was = baked[0].value();
  const Samples& cast = baked[1].value();
  const bool keeps_sun = carry.back.direction({1, 1}) == DVec2(1, 1);
  const auto is_lit = [](uint8_t sample) { return sample == 0; };
  // A map whose shadows were never worked out gets none from being moved as a whole.
  const bool has_none = !carry.is_still && std::ranges::all_of(stored.bytes, is_lit) && was.bytes != stored.bytes;
  if (has_none) return Samples(now.ground.land.cells());

  Samples shadows = cast;
  if (keeps_sun) {
    for_each_point({0, 0}, shadows.size, [&](glm::ivec2 at) {
      const std::optional<glm::ivec2> old = carry.is_still ? at : carry.old_sample(at, samples_per_cell);
      uint8_t& sample = shadows.bytes[shadows.index(at)];
      if (old && was.bytes[was.index(*old)] == sample) sample = stored.bytes[stored.index(*old)];
    });
  } else if (was.bytes != stored.bytes) {
    warn(report, "shadows_recast",
         "the sun does not turn with the map, so its shadows were cast anew; the World Editor's Calculate Shadows "
         "makes finer ones");
  }
  const auto old_marks = [&] {
    Samples marks = stored;
    for (size_t i = 0; i < marks.bytes.size(); ++i) marks.bytes[i] &= ~was.bytes[i];
    return marks;
  };
  const auto plain = [&](glm::ivec2 at) { return cast.bytes[cast.index(at)]; };
  follow_doodads(shadows, follower, now, {MarkKind::shadow, old_marks, plain, !keeps_sun});
  return shadows;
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

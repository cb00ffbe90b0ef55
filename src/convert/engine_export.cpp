#include "convert/engine_export.h"

#include <spng.h>

#include <bit>

#include "convert/relief.h"
#include "core/output.h"
#include "core/parallel.h"
#include "core/text.h"
#include "exchange/names.h"
#include "exchange/write_heights.h"
#include "terrain/grid_walk.h"
#include "terrain/resample.h"

namespace orogen {
namespace {

std::string_view engine_name(Engine engine) {
  return engine == Engine::unity ? "unity" : engine == Engine::unreal ? "unreal" : "godot";
}

// The smallest grid of the engine that loses no detail.
GridSize engine_cells(Engine engine, GridSize cells) {
  const int longer = std::max(cells.width, cells.height);
  const auto power = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(longer, 32))));
  if (engine == Engine::unity) return {power, power};
  if (engine == Engine::godot)
    return {std::max(cells.width * power / longer, 1), std::max(cells.height * power / longer, 1)};
  // Unreal's components have 63 quads a side, or twice or four times that.
  const auto side = [](int wanted) { return 126 * static_cast<int>(std::bit_ceil((wanted + 125U) / 126)); };
  return {side(cells.width), side(cells.height)};
}

// In the words of the engine's own dialog. `size` and the heights are in metres.
Value engine_settings(Engine engine, GridSize cells, DVec2 size, double low, double high) {
  const auto triple = [](double x, double y, double z) { return Value::array({x, y, z}); };
  const DVec2 spacing = size / DVec2(cells.width, cells.height);
  const Value samples = Value::array({cells.width + 1, cells.height + 1});
  if (engine == Engine::unity) {
    return Value::object({{"resolution", cells.width + 1},
                          {"terrain_size", triple(size.x, high - low, size.y)},
                          {"position", triple(0, low, 0)},
                          {"flip_vertically", true}});
  }
  if (engine == Engine::unreal) {
    // In centimetres. At a scale of 1 the levels span 512 of them, and the middle one lies at the actor's height.
    return Value::object({{"resolution", samples},
                          {"scale", triple(100 * spacing.x, 100 * spacing.y, 100 * (high - low) / 512)},
                          {"location", triple(0, 0, 100 * (low + high) / 2)}});
  }
  return Value::object({{"size", samples},
                        {"height_range", Value::array({low, high})},
                        {"vertex_spacing", cells.width >= cells.height ? spacing.x : spacing.y}});
}

// 8 bits of grey, which is what engines take as a weight.
Bytes encode_mask(const Bytes& pixels, glm::ivec2 size) {
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  spng_ihdr header{static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y), 8, SPNG_COLOR_TYPE_GRAYSCALE};
  spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1);
  spng_set_option(png.get(), SPNG_IMG_COMPRESSION_LEVEL, 2);
  spng_set_ihdr(png.get(), &header);
  int status = spng_encode_image(png.get(), pixels.data(), pixels.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
  size_t length = 0;
  const std::unique_ptr<void, void (*)(void*)> buffer(
      status == 0 ? spng_get_png_buffer(png.get(), &length, &status) : nullptr, std::free);
  if (!buffer) fail(ErrorCode::io, "the PNG encoder failed: {}", spng_strerror(status));
  return {static_cast<uint8_t*>(buffer.get()), static_cast<uint8_t*>(buffer.get()) + length};
}

struct Mask {
  std::string name;
  std::function<bool(size_t vertex)> covers;
};

// Northern row first. It is interpolated between the vertices, so that the weights of all surfaces add up to white.
Bytes mask_image(const Terrain& terrain, const Mask& mask, glm::ivec2 size) {
  Bytes covered(terrain.heights.size());
  for (size_t i = 0; i < covered.size(); ++i) covered[i] = mask.covers(i) ? 1 : 0;
  const glm::ivec2 cells(terrain.cells.width, terrain.cells.height);
  const auto at_vertex = [&](glm::ivec2 vertex) {
    return static_cast<float>(covered[terrain.index(vertex.x, vertex.y)]);
  };
  Bytes pixels;
  pixels.reserve(static_cast<size_t>(size.x) * size.y);
  for_each_point({0, 0}, size, [&](glm::ivec2 pixel) {
    const Vec2 place = Vec2(pixel.x, size.y - 1 - pixel.y) / Vec2(size - 1) * Vec2(cells);
    const glm::ivec2 cell = glm::min(glm::ivec2(place), cells - 1);
    pixels.push_back(static_cast<uint8_t>(std::lround(255 * mix_corners(cell, place - Vec2(cell), at_vertex))));
  });
  return encode_mask(pixels, size);
}

// Water, holes, and then each surface that is in use.
std::vector<Mask> masks_of(const Terrain& terrain) {
  const auto is_wet = [&terrain](size_t i) {
    return terrain.liquids[i] != LiquidKind::none && terrain.liquid_heights[i] > terrain.heights[i];
  };
  std::vector<Mask> masks{{"water", is_wet}, {"holes", [&terrain](size_t i) { return terrain.holes[i] != 0; }}};
  UniqueNames names;
  for (size_t index = 0; index < terrain.palette.size(); ++index) {
    if (std::ranges::find(terrain.surfaces, index) == terrain.surfaces.end()) continue;
    const Surface& surface = terrain.palette[index];
    const std::string own = surface.name.substr(surface.name.find_last_of("/\\") + 1);
    masks.push_back(
        {"weight_" + names.take(own.empty() ? std::string(to_string(surface.kind)) : own.substr(0, own.rfind('.'))),
         [&terrain, index](size_t i) { return terrain.surfaces[i] == index; }});
  }
  return masks;
}

}  // namespace

void check_engine_output(Engine engine, const Path& path) {
  const std::string ending = extension_of(path);
  const std::string_view other = engine == Engine::unreal ? ".png" : ".raw";
  if (ending != ".r16" && ending != other) {
    fail(ErrorCode::bad_argument, "{}: heights for {} must end in {} or .r16", path.string(), engine_name(engine),
         other);
  }
}

Value write_for_engine(Terrain terrain, Engine engine, const Path& path, HeightScale origin, double metres_per_cell,
                       Report& report) {
  const GridSize own_cells = terrain.cells;
  const GridSize cells = engine_cells(engine, own_cells);
  const auto [lowest, highest] = std::ranges::minmax(terrain.heights);
  const double margin = highest - lowest < 1e-3 ? 16 : 0;  // Level ground gets room to be sculpted both ways.
  const double low = lowest - margin;
  const double high = highest + margin;
  const auto beside = [&](std::string_view ending) { return fmt::format("{}.{}", path.stem().string(), ending); };

  OutputFolder folder(fs::absolute(path).parent_path(), OutputFolder::Use::shared);
  const std::vector<Mask> masks = masks_of(terrain);
  const glm::ivec2 mask_size = glm::ivec2(cells.width, cells.height) + (engine == Engine::unity ? 0 : 1);
  parallel_for(masks.size(), [&](size_t i) {
    folder.write(beside(masks[i].name + ".png"), mask_image(terrain, masks[i], mask_size));
  });
  Value weights = Value::array();
  for (const Mask& mask : std::span(masks).subspan(2)) weights.push(beside(mask.name + ".png"));
  const DVec2 size = DVec2(own_cells.width, own_cells.height) * metres_per_cell;
  Value result =
      Value::object({{"format", "orogen-engine-terrain"},
                     {"version", 1},
                     {"engine", engine_name(engine)},
                     {"settings", engine_settings(engine, cells, size, low * metres_per_cell, high * metres_per_cell)},
                     {"heights", path.filename().string()},
                     {"water", beside("water.png")},
                     {"holes", beside("holes.png")},
                     {"weights", weights}});
  folder.write(beside("engine.json"), as_bytes(result.to_json(true) + "\n"));

  // A height file counts in its own cells.
  const double ratio = cell_ratio(own_cells, cells);
  for (float& height : terrain.heights) height = static_cast<float>(height * ratio);
  origin.black = low * ratio;
  origin.white = high * ratio;
  origin.cell_size /= ratio;
  write_heights(*resampled(source_of(std::move(terrain)), {0, 0, own_cells}, cells), path, origin, report);
  folder.commit();
  return result;
}

}  // namespace orogen

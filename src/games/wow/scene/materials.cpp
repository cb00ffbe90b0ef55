#include "games/wow/scene/materials.h"

#include "art/art.h"
#include "games/wow/surfaces.h"
#include "image/decode.h"
#include "kit/clear_water.h"

namespace orogen::wow {
namespace {

constexpr int frame_count = 30;
constexpr float loop_seconds = 1.25F;

GamePath gloss_twin(const GamePath& path) { return path.with_extension("").text() + "_s.blp"; }

std::string_view frame_stem(LiquidKind kind) {
  switch (kind) {
    case LiquidKind::ocean: return "XTextures/ocean/ocean_h";
    case LiquidKind::lava: return "XTextures/lava/lava";
    case LiquidKind::slime: return "XTextures/slime/slime";
    default: return "XTextures/river/lake_a";
  }
}

// Built-in art suits two cells. Rock is mostly seen from afar, on cliffs, and is spread wider.
Splat::Layer built_in_ground(const std::string& path) {
  const SurfaceClass kind = surface_class(path).value_or(SurfaceClass::dirt);
  // The stock textures that new maps use stand for their class, whatever zone they are named after.
  const bool plain = path.empty() || path == texture_for({kind});
  return {plain ? art::ground_texture(kind) : art::ground_texture_named(path),
          kind == SurfaceClass::rock ? 0.125F : 0.5F, kind == SurfaceClass::rock};
}

// In repeats a second. Bits 0 to 2 are the way, clockwise from north in eighths, and bits 3 to 5 the speed.
Vec2 scroll_of(uint32_t flags) {
  constexpr uint32_t scrolls = 0x40;
  constexpr float slowest = 1.0F / 64;
  if ((flags & scrolls) == 0) return Vec2(0);
  const float way = static_cast<float>(flags & 7) * pi / 4;
  return Vec2(-std::sin(way), std::cos(way)) * (slowest * std::exp2(static_cast<float>(flags >> 3 & 7) * 6 / 7));
}

// The tables' colours are dim, since the game lights them again. Their hue is what tells one water from another.
Vec3 deep_water_of(const Vec3& stored) {
  const float peak = std::max({stored.r, stored.g, stored.b, 1e-3F});
  return glm::pow(stored / peak, Vec3(1.8F)) * std::clamp(peak, 0.27F, 0.45F);
}

Material water_material(LiquidKind kind, Stage surface, bool is_built_in, const std::optional<LiquidColors>& colors) {
  const bool is_ocean = kind == LiquidKind::ocean;
  const Vec3 usual_deep = is_ocean ? Vec3(0.03F, 0.19F, 0.31F) : Vec3(0.06F, 0.25F, 0.27F);
  const Liquid liquid{.kind = kind, .color = colors ? deep_water_of(colors->deep) : usual_deep};
  make_clear_water(surface, 1);
  Stages stages{{surface}};
  if (is_built_in && colors) {
    stages.stages[0].color.scale = (liquid.color + 0.12F) / (usual_deep + 0.12F);
  } else if (!is_built_in) {
    // The game's frames are pale ripples on black, laid over a tint that comes from its lighting tables.
    Stage& body = stages.stages.front();
    body.frames.clear();
    body.color.scale = colors ? (colors->shallow + liquid.color) * 0.75F : usual_deep + 0.15F;
    body.sparkle = 0;
    surface.color.kind = ColorSource::Kind::one;
    surface.blend = blend_add;
    stages.stages.push_back(surface);
  }
  return {.shading = std::move(stages), .sort = sort_blended, .liquid = liquid};
}

Material thick_liquid_material(LiquidKind kind, const Stage& surface, bool is_built_in) {
  const Vec3 color = kind == LiquidKind::lava ? Vec3(0.9F, 0.3F, 0.04F) : Vec3(0.25F, 0.45F, 0.06F);
  return {.shading = is_built_in && kind == LiquidKind::lava ? art::lava_stages(0.25F) : Stages{{surface}},
          .liquid = Liquid{kind, true, color}};
}

}  // namespace

Materials::Materials(const MapFiles& files, Report& report)
    : data_(files.data()),
      blends_by_height_((files.wdt().flags & Wdt::flag_height_blending) != 0),
      liquid_types_(read_liquid_types(data_, report)),
      liquid_lights_(data_, files.name(), report) {}

bool Materials::has(const GroundTexture& texture) const {
  return data_.holder(texture.path) != nullptr || data_.holder(gloss_twin(texture.path)) != nullptr;
}

std::optional<Texture> Materials::load(const GamePath& path, Report& report) const {
  try {
    if (const std::optional<File> file = data_.find(path)) {
      return Texture{path.text(), data_.holder(path)->name(), decode_image(file->bytes, file->name)};
    }
  } catch (const Error& error) {
    report.warn("bad_texture", error.what());
  }
  return std::nullopt;
}

TextureRef Materials::shared_texture(const GamePath& name, const std::function<std::optional<Texture>()>& find) {
  std::unique_lock table_lock(mutex_);
  Entry& entry = textures_[name];
  table_lock.unlock();
  const std::lock_guard lock(entry.mutex);
  TextureRef texture = entry.texture.lock();
  if (texture || entry.is_missing) return texture;
  std::optional<Texture> found = find();
  entry.is_missing = !found;
  if (found) entry.texture = texture = make_texture(std::move(*found));
  return texture;
}

Splat::Layer Materials::layer(const GroundTexture& texture, uint32_t flags, Report& report) {
  const GamePath path(texture.path);
  const auto find_colors = [&] {
    std::optional<Texture> found = texture.has_gloss_twin ? load(gloss_twin(path), report) : std::nullopt;
    if (found || path.text().empty()) return found;
    found = load(path, report);
    // Only the twin's alpha is gloss.
    for (Rgba& pixel : found ? std::span(found->image.pixels) : std::span<Rgba>()) pixel.a = 0;
    if (!found && names_missing_textures)
      warn(report, "missing_texture", "{} is not in the game data; built-in art stands in", texture.path);
    return found;
  };
  Splat::Layer layer{shared_texture(path, find_colors), texture.scale};
  if (!layer.texture) {
    layer = stand_ins_.get(texture.path, [&] { return built_in_ground(texture.path); });
  } else if (blends_by_height_) {
    const GamePath heights = path.with_extension("").text() + "_h.blp";
    layer.heights = shared_texture(heights, [&] { return load(heights, report); });
    layer.height_scale = texture.height_scale;
    layer.height_offset = texture.height_offset;
  }
  layer.scroll = scroll_of(flags);
  return layer;
}

TextureRef Materials::of_model(const GamePath& path, bool clamps_u, bool clamps_v, Report& report) {
  if (path.text().empty()) return nullptr;
  return shared_texture(fmt::format("{} {:d}{:d}", path.text(), clamps_u, clamps_v), [&] {
    std::optional<Texture> found = load(path.with_extension(".blp"), report);
    if (!found) {
      report.warn("missing_texture", "some textures of models are not in the game data; plain colours stand in");
      return found;
    }
    found->wrap_u = clamps_u ? Wrap::clamp : Wrap::repeat;
    found->wrap_v = clamps_v ? Wrap::clamp : Wrap::repeat;
    return found;
  });
}

const std::vector<TextureRef>& Materials::game_frames(const std::string& stem, Report& report) {
  return frames_.get(stem, [&] {
    std::vector<TextureRef> frames;
    for (int number = 1; number <= frame_count; ++number) {
      std::optional<Texture> frame = load(fmt::format("{}.{}.blp", stem, number), report);
      if (!frame) break;
      frames.push_back(make_texture(std::move(*frame)));
    }
    return frames;
  });
}

MaterialRef Materials::liquid(LiquidKind kind, uint16_t variety, DVec2 place, Report& report) {
  const auto type = liquid_types_.find(variety);
  const bool has_own_frames = type != liquid_types_.end() && !game_frames(type->second.frames, report).empty();
  const std::string stem = has_own_frames ? type->second.frames : std::string(frame_stem(kind));
  const bool is_water = kind == LiquidKind::water || kind == LiquidKind::ocean;
  const std::optional<LiquidColors> colors = is_water ? liquid_lights_.at(kind, place) : std::nullopt;
  const LiquidColors key = colors.value_or(LiquidColors());
  return liquids_.get({kind, stem, art::packed(key.shallow), art::packed(key.deep)}, [&] {
    Stage surface{.frames = game_frames(stem, report), .frames_per_second = frame_count / loop_seconds};
    const bool is_built_in = surface.frames.empty();
    if (is_built_in) surface.frames = art::liquid_frames(kind, frame_count);
    // From the key, so that the material is the same whichever place asked for it first.
    const LiquidColors rounded{art::rgb(art::packed(key.shallow)), art::rgb(art::packed(key.deep))};
    Material material = is_water
                            ? water_material(kind, surface, is_built_in, colors ? std::optional(rounded) : std::nullopt)
                            : thick_liquid_material(kind, surface, is_built_in);
    material.name = frame_stem(kind);
    material.sides = Sides::both;
    return std::make_shared<const Material>(std::move(material));
  });
}

}  // namespace orogen::wow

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
          kind == SurfaceClass::rock ? 0.125F : 0.5F};
}

}  // namespace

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

Splat::Layer Materials::layer(const GroundTexture& texture, Report& report) {
  const GamePath path(texture.path);
  std::unique_lock table_lock(mutex_);
  Entry& entry = textures_[path];
  table_lock.unlock();
  const std::lock_guard lock(entry.mutex);
  if (TextureRef known = entry.texture.lock()) return {std::move(known), texture.scale};
  if (entry.stand_in) return *entry.stand_in;

  std::optional<Texture> found = texture.has_gloss_twin ? load(gloss_twin(path), report) : std::nullopt;
  if (!found && !path.text().empty()) {
    found = load(path, report);
    for (Rgba& pixel : found ? std::span(found->image.pixels) : std::span<Rgba>())
      pixel.a = 0;  // Only the twin's alpha is gloss.
  }
  if (!found) {
    if (names_missing_textures && !texture.path.empty()) {
      warn(report, "missing_texture", "{} is not in the game data; built-in art stands in", texture.path);
    }
    return entry.stand_in.emplace(built_in_ground(texture.path));
  }
  TextureRef made = make_texture(std::move(*found));
  entry.texture = made;
  return {std::move(made), texture.scale};
}

std::vector<TextureRef> Materials::game_frames(LiquidKind kind, Report& report) const {
  std::vector<TextureRef> frames;
  for (int number = 1; number <= frame_count; ++number) {
    std::optional<Texture> frame = load(fmt::format("{}.{}.blp", frame_stem(kind), number), report);
    if (!frame) break;
    frames.push_back(make_texture(std::move(*frame)));
  }
  return frames;
}

MaterialRef Materials::liquid(LiquidKind kind, Report& report) {
  return liquids_.get(kind, [&] { return make_liquid(kind, report); });
}

MaterialRef Materials::make_liquid(LiquidKind kind, Report& report) const {
  Stage surface;
  surface.frames = game_frames(kind, report);
  const bool built_in = surface.frames.empty();
  if (built_in) surface.frames = art::liquid_frames(kind, frame_count);
  surface.frames_per_second = frame_count / loop_seconds;
  Material material{.name = std::string(frame_stem(kind)),
                    .shading = Stages{{surface}},
                    .sides = Sides::both,
                    .liquid = Liquid{kind}};
  if (kind == LiquidKind::water || kind == LiquidKind::ocean) {
    make_clear_water(surface, 1);
    Stages stages{{surface}};
    if (!built_in) {
      // The game's frames are pale ripples on black, laid over a tint that comes from its lighting tables.
      Stage& body = stages.stages.front();
      body.frames.clear();
      body.color.scale = kind == LiquidKind::ocean ? Vec3(0.13F, 0.33F, 0.46F) : Vec3(0.19F, 0.42F, 0.45F);
      body.sparkle = 0;
      surface.color.kind = ColorSource::Kind::one;
      surface.blend = blend_add;
      stages.stages.push_back(surface);
    }
    material.shading = std::move(stages);
    material.sort = sort_blended;
    material.liquid->color = kind == LiquidKind::ocean ? Vec3(0.03F, 0.19F, 0.31F) : Vec3(0.06F, 0.25F, 0.27F);
  } else {
    material.liquid->keeps_own_look = true;
    material.liquid->color = kind == LiquidKind::lava ? Vec3(0.9F, 0.3F, 0.04F) : Vec3(0.25F, 0.45F, 0.06F);
  }
  return std::make_shared<const Material>(std::move(material));
}

}  // namespace orogen::wow

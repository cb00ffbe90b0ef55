#include "games/wc3/scene/models.h"

#include "art/art.h"
#include "terrain/surface_names.h"

namespace orogen::wc3 {
namespace {

constexpr uint32_t team_color_id = 1;
constexpr uint32_t team_glow_id = 2;
constexpr uint32_t cliff_id = 11;
constexpr size_t max_uv_sets = 8;

GamePath model_path(const std::string& path) { return GamePath(path).with_extension(".mdx"); }

Blend blend_of(Mdx::Filter filter) {
  switch (filter) {
    case Mdx::Filter::blend: return blend_alpha;
    case Mdx::Filter::add: return blend_add;
    case Mdx::Filter::add_by_alpha: return {BlendFactor::source_alpha, BlendFactor::one};
    case Mdx::Filter::multiply: return blend_multiply;
    case Mdx::Filter::multiply_twice: return {BlendFactor::target_color, BlendFactor::source_color};
    case Mdx::Filter::opaque:
    case Mdx::Filter::alpha_key: break;
  }
  return {};
}

}  // namespace

bool ModelLibrary::has(const std::string& path) const { return assets_.contains(model_path(path)); }

ModelRef ModelLibrary::model(const std::string& path, const Replacements& replacements, Report& report) const {
  return models_.get({model_path(path), replacements}, [&]() -> ModelRef {
    try {
      const std::optional<File> file = assets_.find(model_path(path));
      if (file) return convert(read_mdx(file->bytes, file->name), file->name, replacements, report);
      if (assets_.has_game()) {
        warn(report, "missing_model", "{} is not in the map or the game data", model_path(path).text());
      }
    } catch (const Error& error) {
      warn(report, "bad_model", "{}; it is left out", error.what());
    }
    return nullptr;
  });
}

ModelRef ModelLibrary::convert(const Mdx& mdx, const std::string& name, const Replacements& replacements,
                               Report& report) const {
  Mesh mesh;
  std::vector<Part> parts;
  for (const Mdx::Geoset& geoset : mdx.geosets) {
    if (geoset.lod > 0 || geoset.alpha == 0) continue;
    if (geoset.material >= mdx.materials.size()) {
      warn(report, "bad_model", "{}: a geoset names material {} of {}", name, geoset.material, mdx.materials.size());
      continue;
    }
    const size_t sets = std::min(geoset.uv_sets.size(), max_uv_sets);
    std::vector<LayerKey> layers;
    for (const Mdx::Layer& layer : mdx.materials[geoset.material].layers) {
      if (layer.coord_id >= sets || layer.texture >= mdx.textures.size()) {
        warn(report, "bad_model", "{}: a layer names UV set {} of {} and texture {} of {}, so it is skipped", name,
             layer.coord_id, sets, layer.texture, mdx.textures.size());
        continue;
      }
      TextureRef image = texture(mdx.textures[layer.texture], replacements, report);
      // Stone can stand in for a missing surface, but not for a glow or a shadow.
      if (!image && layers.empty() && layer.filter <= Mdx::Filter::alpha_key) {
        image = art::ground_texture(guess_surface_class(mdx.textures[layer.texture].path).value_or(SurfaceClass::rock));
        layers.emplace_back(image, Mdx::Filter::opaque, layer.shading, layer.coord_id, 1);
      } else if (image && layer.alpha > 0) {
        layers.emplace_back(image, layer.filter, layer.shading, layer.coord_id, layer.alpha * geoset.alpha);
      }
    }
    if (layers.empty()) continue;
    const size_t first = mesh.positions.size();
    parts.push_back(
        {material(layers), {static_cast<uint32_t>(mesh.indices.size()), static_cast<uint32_t>(geoset.indices.size())}});
    for (const uint16_t index : geoset.indices) mesh.indices.push_back(first + index);
    mesh.positions.insert(mesh.positions.end(), geoset.positions.begin(), geoset.positions.end());
    for (const Vec3& normal : geoset.normals) mesh.normals.push_back(normalize_or(normal, {0, 0, 1}));
    mesh.uv_sets.resize(std::max(mesh.uv_sets.size(), sets));
    for (size_t set = 0; set < mesh.uv_sets.size(); ++set) {
      mesh.uv_sets[set].resize(mesh.positions.size());
      if (set < sets) std::ranges::copy(geoset.uv_sets[set], mesh.uv_sets[set].begin() + static_cast<ptrdiff_t>(first));
    }
  }
  return make_model(name, std::move(mesh), std::move(parts));
}

TextureRef ModelLibrary::texture(const Mdx::Texture& texture, const Replacements& replacements, Report& report) const {
  std::string path = texture.path;
  if (texture.replaceable_id == cliff_id) return replacements.cliff;
  if (texture.replaceable_id == team_color_id) path = "ReplaceableTextures/TeamColor/TeamColor00";
  if (texture.replaceable_id == team_glow_id) path = "ReplaceableTextures/TeamGlow/TeamGlow00";
  if (texture.replaceable_id > cliff_id) path = replacements.skin;
  if (path.empty()) return nullptr;
  return textures_.get({path, texture.wrap & 3}, [&]() -> TextureRef {
    std::optional<Texture> found = assets_.texture(path, "a model", report);
    if (!found) return nullptr;
    found->wrap_u = (texture.wrap & 1) != 0 ? Wrap::repeat : Wrap::clamp;
    found->wrap_v = (texture.wrap & 2) != 0 ? Wrap::repeat : Wrap::clamp;
    return make_texture(std::move(*found));
  });
}

MaterialRef ModelLibrary::material(const std::vector<LayerKey>& layers) const {
  return materials_.get(layers, [&] {
    Material result{.name = std::get<TextureRef>(layers[0])->name};
    Stages stages;
    for (const auto& [image, filter, shading, coord_id, alpha] : layers) {
      Stage stage{.frames = {image},
                  .coords = {.uv_set = static_cast<int>(coord_id)},
                  .alpha = {.scale = alpha},
                  .blend = blend_of(filter),
                  .depth_write = filter <= Mdx::Filter::alpha_key,
                  .sunlit = (shading & Mdx::Layer::unlit) == 0 && filter <= Mdx::Filter::blend};
      if (filter == Mdx::Filter::alpha_key) stage.alpha_test = {AlphaTest::Kind::at_least, 0.75F};
      if (filter == Mdx::Filter::add) stage.color.scale = Vec3(alpha);
      if ((shading & Mdx::Layer::two_sided) != 0) result.sides = Sides::both;
      stages.stages.push_back(std::move(stage));
    }
    if (!stages.stages[0].depth_write) result.sort = sort_blended + 2;  // Over water and its foam.
    result.shading = std::move(stages);
    return std::make_shared<const Material>(std::move(result));
  });
}

}  // namespace orogen::wc3

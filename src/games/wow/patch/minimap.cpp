#include "games/wow/patch/minimap.h"

#include "core/text.h"
#include "games/wow/edit/derived.h"
#include "image/blp.h"

namespace orogen::wow {
namespace {

constexpr int minimap_side = 256;
constexpr const char* minimap_folder = "textures/Minimap/";

std::string minimap_name(const std::string& folder, TileId id) {
  return fmt::format("{}_{:02}_{:02}.blp", folder, id.column, id.row);
}

Vec3 seen_through(const LiquidLayer& liquid, float depth, const Vec3& ground) {
  if (liquid.kind == LiquidKind::lava) return {0.9F, 0.32F, 0.05F};
  if (liquid.kind == LiquidKind::slime) return {0.3F, 0.5F, 0.08F};
  const Vec3 water = glm::mix(Vec3(0.2F, 0.5F, 0.6F), Vec3(0.05F, 0.2F, 0.38F), saturate(depth / 25));
  return glm::mix(ground, water, 0.55F + 0.45F * saturate(depth / 6));
}

// `colors` are those of the tile's textures.
Vec3 minimap_color(const Tile& tile, std::span<const Vec3> colors, Cells at) {
  const Footing footing = footing_at(at);
  const Chunk& chunk = tile.chunks[footing.chunk];
  const glm::ivec2 texel(footing.in_chunk() * (double{texel_steps} / chunk_cells) + 0.5);
  Vec3 color(chunk.paint.layers.empty() ? 0.5F : 0);
  for (size_t layer = 0; layer < chunk.paint.layers.size(); ++layer) {
    const uint32_t texture = chunk.paint.layers[layer].texture;
    const auto share = static_cast<float>(chunk.paint.share(layer, texel.y * alpha_side + texel.x));
    color += (texture < colors.size() ? colors[texture] : Vec3(0.5F)) * (share / 255);
  }
  if (!chunk.colors.empty())
    color *= Vec3(footing.blend([&](int vertex) { return DVec3(chunk.colors[vertex]); })) / Splat::neutral;
  const Vec3 normal = normalize_or(footing.blend([&](int vertex) { return DVec3(chunk.normals[vertex]); }), {0, 0, 1});
  const bool is_shaded = chunk.shadow && ((*chunk.shadow)[texel.y] >> texel.x & 1) != 0;
  color *= 0.55F + 0.8F * saturate(glm::dot(normal, baked_sun)) * (is_shaded ? 0.3F : 1);

  const uint64_t cell = cell_bit(footing.cell.x, footing.cell.y);
  if ((chunk.holes & cell) != 0) color = Vec3(0.05F);
  const LiquidLayer* liquid = top_liquid(chunk.liquids, cell, footing);
  const double depth = liquid != nullptr ? liquid->height_at(footing) - tile.height_at(footing) : 0;
  return liquid != nullptr && depth > 0 ? seen_through(*liquid, static_cast<float>(depth), color) : color;
}

}  // namespace

Bytes MinimapPainter::encoded(const Tile& tile) {
  std::vector<Vec3> colors;
  colors.reserve(tile.textures.size());
  for (const GroundTexture& texture : tile.textures) {
    colors.push_back(colors_.get(
        texture.path, [&] { return Vec3(mean_color(materials_.layer(texture, 0, unheard_).texture->image)); }));
  }
  Image image(minimap_side, minimap_side);
  for (int y = 0; y < minimap_side; ++y) {
    for (int x = 0; x < minimap_side; ++x)
      image.at(x, y) =
          to_rgba({minimap_color(tile, colors, (Cells(x, y) + 0.5) * (1.0 * tile_cells / minimap_side)), 1});
  }
  return encode_blp2(image, false, false);
}

std::string minimap_path(const std::string& folder, TileId id) { return minimap_folder + minimap_name(folder, id); }

std::optional<NewMember> minimap_list(const Vfs& data, const std::string& folder, std::span<const TileId> tiles,
                                      Report& report) {
  const std::string path = minimap_folder + std::string("md5translate.trs");
  const std::optional<File> old = data.find(path);
  if (!old) {
    warn(report, "missing_minimap_list",
         "--data has no textures\\Minimap\\md5translate.trs, so the minimaps show only once that has the line 'dir: "
         "{0}' "
         "and for each tile one like '{0}\\map32_32.blp', a tab and '{1}'",
         folder, minimap_name(folder, {32, 32}));
    return std::nullopt;
  }
  const std::string_view ending = as_text(old->bytes).find('\r') != std::string_view::npos ? "\r\n" : "\n";
  std::string text;
  const auto add_line = [&](std::string_view line) { text.append(line).append(ending); };
  const std::string heading = "dir: " + folder;
  const std::string own = to_lower(folder) + "\\map";
  for (const std::string_view line : split_lines(as_text(old->bytes))) {
    if (!equals_ignoring_case(line, heading) && !to_lower(line).starts_with(own)) add_line(line);
  }
  add_line(heading);
  for (const TileId id : tiles)
    add_line(fmt::format("{}\\map{:02}_{:02}.blp\t{}", folder, id.column, id.row, minimap_name(folder, id)));
  return NewMember{path, to_bytes(text)};
}

}  // namespace orogen::wow

#include "games/wow/edit/canvas.h"
#include "games/wow/edit/layers.h"
#include "games/wow/edit/sweep.h"
#include "games/wow/surfaces.h"

namespace orogen::wow {
namespace {

constexpr double same_share = 1e-4;

// Chooses a texture for each surface of an edit, once, so that a stroke is the same on both sides of a tile's border.
class TexturePicker {
 public:
  TexturePicker(const Edition& edition, std::span<const TileId> reached) : edition_(edition), reached_(reached) {}

  const GroundTexture& pick(const Surface* surface) {
    return picked_.get(surface, [&] { return choose(*surface); });
  }

 private:
  // The ground that is painted on knows best, then the rest of the map.
  template <class Fits>
  [[nodiscard]] std::optional<GroundTexture> most_used(const Fits& fits) const {
    std::optional<GroundTexture> best;
    std::map<const Surface*, int> uses;
    for (const TileId id : reached_) {
      const TileRef tile = edition_.tile(id, Detail::inventory);
      for (const GroundTexture& texture : tile ? std::span(tile->textures) : std::span<const GroundTexture>()) {
        if (texture.path.empty() || !fits(texture)) continue;
        const int count = uses[texture.surface] += texture.uses;
        if (!best || count > uses[best->surface]) best = texture;
      }
    }
    if (best) return best;
    const std::vector<GroundTexture>& all = edition_.survey().textures;
    const auto found = std::ranges::find_if(all, fits);
    return found != all.end() ? std::optional(*found) : std::nullopt;
  }

  [[nodiscard]] GroundTexture choose(const Surface& surface) const {
    GroundTexture texture{std::string(texture_for(surface))};
    const bool is_named = texture.path == surface.name;
    const GamePath path(texture.path);
    const auto fits = [&](const GroundTexture& own) {
      return is_named ? GamePath(own.path) == path : own.surface->kind == surface.kind;
    };
    if (std::optional<GroundTexture> own = most_used(fits)) return std::move(*own);
    std::ranges::replace(texture.path, '/', '\\');
    texture.surface = surface_of_texture(texture.path);
    const SurfaceClass kind = texture.surface->kind;
    if (path == GamePath(texture_for({kind}))) texture.ground_effect = stock_ground_effect(kind);
    return texture;
  }

  const Edition& edition_;
  std::span<const TileId> reached_;
  Once<const Surface*, GroundTexture> picked_;
};

class TilePainter {
 public:
  TilePainter(const Continent& continent, const Edit& edit, const Tile& tile, TexturePicker& picker)
      : continent_(continent), edit_(edit), tile_(tile), picker_(picker) {}

  std::optional<Canvas::Result> paint(const ChunkReach& reach) {
    const SiteBatch sites = texels_in(reach);
    const Reached<SurfaceMix> reached = reached_by<SurfaceMix>(edit_, sites.points, Mixing::gradual);
    if (reached.size() == 0) return std::nullopt;
    const BlockRef<Paint> old = continent_.block(aspect::paint, reach.id);
    Paint ground = *old;
    std::optional<Canvas> canvas;
    layer_of_.clear();
    for (size_t i = 0; i < reached.size(); ++i) {
      const int texel = sites.slots[reached.indices[i]].index;
      const SurfaceMix& value = reached.values[i];
      if (!differ(value, old->mix_at_texel(texel), same_share)) continue;
      if (ground.layers.empty()) ground.layers = {layer_for(untextured())};
      if (!canvas) canvas.emplace(ground);
      const auto weight = static_cast<float>(std::min(reached.weights[i], 1.0));
      const float total = value.shares[0] + value.shares[1] + value.shares[2] + value.shares[3];
      canvas->fade(texel, 1 - weight);
      for (size_t k = 0; k < SurfaceMix::capacity && value.surfaces[k] != nullptr; ++k)
        canvas->add(texel, index_of(value.surfaces[k], *canvas), weight * value.shares[k] / total);
    }
    return canvas ? std::optional(canvas->finish()) : std::nullopt;
  }

 private:
  [[nodiscard]] SiteBatch texels_in(const ChunkReach& reach) const {
    constexpr double texels_per_cell = double{texel_steps} / chunk_cells;
    const auto texel_at = [](DVec2 texels) {
      return glm::ivec2(floor_within(texels.x, 0, texel_steps), floor_within(texels.y, 0, texel_steps));
    };
    const glm::ivec2 first = texel_at(reach.part.low * texels_per_cell);
    const glm::ivec2 last = texel_at(reach.part.high * texels_per_cell);
    SiteBatch sites(continent_, Layer::surface);
    sites.reserve(static_cast<size_t>(last.x - first.x + 1) * (last.y - first.y + 1));
    for (int row = first.y; row <= last.y; ++row) {
      for (int texel = row * alpha_side + first.x; texel <= row * alpha_side + last.x; ++texel)
        sites.add({reach.id, texel}, cells_of_texel(texel));
    }
    return sites;
  }

  // In this tile's own spelling, if it lists the texture.
  [[nodiscard]] PaintLayer layer_for(const Surface* surface) const {
    const GroundTexture& picked = picker_.pick(surface);
    const GamePath path(picked.path);
    for (uint32_t i = 0; i < tile_.textures.size(); ++i) {
      const GroundTexture& own = tile_.textures[i];
      if (own.surface == picked.surface || (own.path.size() == picked.path.size() && GamePath(own.path) == path))
        return {own.surface, i, 0, own.uses > 0 ? own.ground_effect : picked.ground_effect};
    }
    if (tile_.has_file_ids && !file_id_in(picked.path)) {
      fail(ErrorCode::unsupported,
           "{} knows its textures by file id, so it takes a name such as 186770.blp, and not {}",
           continent_.files().name(), picked.path);
    }
    return {picked.surface, PaintLayer::unlisted, 0, picked.ground_effect};
  }

  size_t index_of(const Surface* surface, Canvas& canvas) {
    const auto known = std::ranges::find(layer_of_, surface, &std::pair<const Surface*, size_t>::first);
    if (known != layer_of_.end()) return known->second;
    const auto place_of = [&](const Surface* wanted) -> size_t {
      return std::ranges::find(canvas.layers(), wanted, &PaintLayer::surface) - canvas.layers().begin();
    };
    size_t index = place_of(surface);
    if (index == canvas.layers().size()) {
      const PaintLayer layer = layer_for(surface);
      index = place_of(layer.surface);
      if (index == canvas.layers().size()) canvas.add_layer(layer);
    }
    return layer_of_.emplace_back(surface, index).second;
  }

  const Continent& continent_;
  const Edit& edit_;
  const Tile& tile_;
  TexturePicker& picker_;
  std::vector<std::pair<const Surface*, size_t>> layer_of_;  // In the chunk that is being painted.
};

bool looks_the_same(const Paint& a, const Paint& b) {
  for (int texel = 0; texel < alpha_texels; ++texel) {
    if (differ(a.mix_at_texel(texel), b.mix_at_texel(texel), same_share)) return false;
  }
  return true;
}

}  // namespace

Continent with_paint(const Continent& continent, const Edit& edit, Report& report) {
  const Sweep sweep(continent, edit, 0, report);
  TexturePicker picker(continent.edition(), sweep.tiles());
  std::atomic<size_t> crowded = 0;
  Continent next = sweep.changed(aspect::paint, [&](const TileReach& reach, const Tile& tile) {
    TilePainter painter(continent, edit, tile, picker);
    NewBlocks<Paint> blocks;
    for (const ChunkReach& chunk : reach.chunks) {
      std::optional<Canvas::Result> result = painter.paint(chunk);
      if (!result) continue;
      crowded += result->was_crowded ? 1 : 0;
      const BlockRef<Paint> old = continent.block(aspect::paint, chunk.id);
      const bool same =
          old->layers == result->paint.layers ? *old == result->paint : looks_the_same(*old, result->paint);
      if (!same) blocks.emplace_back(chunk.id, std::move(result->paint));
    }
    return blocks;
  });
  if (crowded > 0) {
    warn(report, "lost", "the game draws four textures in a chunk, so the rarest was painted over in {} {}",
         crowded.load(), crowded == 1 ? "chunk" : "chunks");
  }
  return next;
}

}  // namespace orogen::wow

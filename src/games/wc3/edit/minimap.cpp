#include "games/wc3/edit/minimap.h"

namespace orogen::wc3 {
namespace {

constexpr int minimap_side = 256;

// The playable area, centred in a square picture with north at the top.
class MinimapFrame {
 public:
  MinimapFrame(GridSize cells, const Margins& margins)
      : low_(margins.left, margins.bottom), high_(Vec2(cells.width, cells.height) - Vec2(margins.right, margins.top)) {
    if (std::min({margins.left, margins.right, margins.bottom, margins.top}) < 0 || high_.x <= low_.x ||
        high_.y <= low_.y) {
      low_ = {0, 0};
      high_ = {cells.width, cells.height};
    }
    span_ = Vec2(1, -1) * std::max(high_.x - low_.x, high_.y - low_.y);
  }

  // Empty in the bars beside an oblong map.
  [[nodiscard]] std::optional<Vec2> to_cell(const Image& image, glm::ivec2 pixel) const {
    const Vec2 point = (low_ + high_) / 2.0F + ((Vec2(pixel) + 0.5F) / Vec2(image.width, image.height) - 0.5F) * span_;
    return glm::clamp(point, low_, high_) == point ? std::optional(point) : std::nullopt;
  }
  [[nodiscard]] glm::ivec2 to_pixel(Vec2 point) const {
    return ((point - (low_ + high_) / 2.0F) / span_ + 0.5F) * float{minimap_side};
  }

 private:
  Vec2 low_;
  Vec2 high_;
  Vec2 span_{};
};

struct MinimapPoint {
  Vec3 color{0};
  float light = 1;
  float water = 0;  // How much of the colour is the water's.
};

MinimapPoint minimap_point(const Ground& ground, Vec2 point) {
  const Landform& land = ground.land;
  const Vec3 normal = land.bilinear(point, [&](glm::ivec2 at) { return land.normal(at); });
  const float light = 0.5F + 0.7F * saturate(glm::dot(normal, Vec3(-0.5F, 0.5F, 0.707F)));
  const Vec3 color = land.bilinear(point, [&](glm::ivec2 at) {
    const art::Look& look = ground.tile(at).look;
    return glm::mix(art::rgb(look.color), art::rgb(look.accent), look.pattern == art::Pattern::tufts ? 0.5F : 0.1F);
  });
  const float depth = ground.depth_at(point);
  const float water = depth > 0 ? 0.35F + 0.55F * saturate(depth / 160) : 0;
  const Vec3 water_color = ground.water.is_abyss() ? Vec3(0) : Vec3(0.10F, 0.25F, 0.56F);
  return {glm::mix(color * light, water_color, water), light, water};
}

}  // namespace

Image draw_minimap(const Ground& ground, const Margins& margins) {
  const MinimapFrame frame(ground.land.cells(), margins);
  Image minimap(minimap_side, minimap_side);
  for_each_cell({minimap_side, minimap_side}, [&](glm::ivec2 pixel) {
    const std::optional<Vec2> point = frame.to_cell(minimap, pixel);
    if (point) minimap.at(pixel.x, pixel.y) = to_rgba({minimap_point(ground, *point).color, 1});
  });
  return minimap;
}

bool refresh_minimap(Image& minimap, const Ground& before, const Ground& after, const Margins& margins) {
  const MinimapFrame frame(after.land.cells(), margins);
  bool changed = false;
  for_each_cell({minimap.width, minimap.height}, [&](glm::ivec2 at) {
    const std::optional<Vec2> point = frame.to_cell(minimap, at);
    if (!point) return;
    const MinimapPoint was = minimap_point(before, *point);
    const MinimapPoint now = minimap_point(after, *point);
    if (was.color == now.color) return;
    Rgba& pixel = minimap.at(at.x, at.y);
    const Vec3 relit = Vec3(to_color(pixel)) * (now.light / was.light);
    pixel = to_rgba({glm::mix(relit, now.color, saturate(std::abs(now.water - was.water) * 3)), to_color(pixel).a});
    changed = true;
  });
  return changed;
}

Bytes write_minimap_icons(GridSize cells, const Margins& margins, std::span<const Vec2> starts,
                          std::span<const Vec2> mines) {
  constexpr int mine_icon = 0;
  constexpr int start_icon = 2;
  constexpr std::array<uint32_t, 4> player_colors{0xFFFF0303, 0xFF0042FF, 0xFF1CE6B9, 0xFF540081};  // ARGB
  const MinimapFrame frame(cells, margins);
  Writer writer;
  writer.i32(0);
  writer.u32(starts.size() + mines.size());
  const auto write_icon = [&](int icon, Vec2 point, uint32_t color) {
    writer.i32(icon);
    writer.write(frame.to_pixel(point));
    writer.u32(color);
  };
  for (const Vec2 mine : mines) write_icon(mine_icon, mine, 0xFFFFFFFF);
  for (size_t i = 0; i < starts.size(); ++i) write_icon(start_icon, starts[i], player_colors[i % 4]);
  return writer.take();
}

}  // namespace orogen::wc3

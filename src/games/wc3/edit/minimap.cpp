#include "games/wc3/edit/minimap.h"

#include "games/wc3/edit/carry.h"
#include "games/wc3/edit/objects.h"
#include "games/wc3/edit/reframe.h"
#include "image/decode.h"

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

  explicit MinimapFrame(const Contents& contents) : MinimapFrame(contents.ground.land.cells(), margins_of(contents)) {}

  // Shares of the picture run from 0 to 1, and points are in cells.
  [[nodiscard]] Vec2 to_point(Vec2 share) const { return (low_ + high_) / 2.0F + (share - 0.5F) * span_; }
  [[nodiscard]] Vec2 to_share(Vec2 point) const { return (point - (low_ + high_) / 2.0F) / span_ + 0.5F; }
  // Not in the bars beside an oblong map.
  [[nodiscard]] bool shows(Vec2 point) const { return glm::clamp(point, low_, high_) == point; }
  [[nodiscard]] std::optional<Vec2> to_cell(const Image& image, glm::ivec2 pixel) const {
    const Vec2 point = to_point((Vec2(pixel) + 0.5F) / Vec2(image.width, image.height));
    return shows(point) ? std::optional(point) : std::nullopt;
  }
  [[nodiscard]] glm::ivec2 to_pixel(Vec2 point, glm::ivec2 size = glm::ivec2(minimap_side)) const {
    const Vec2 pixel = to_share(point) * Vec2(size);
    return {floor_within(pixel.x, 0, size.x - 1), floor_within(pixel.y, 0, size.y - 1)};
  }

  bool operator==(const MinimapFrame&) const = default;

 private:
  Vec2 low_;
  Vec2 high_;
  Vec2 span_{};
};

struct MinimapPoint {
  Vec3 color{0};
  float light = 1;
  float water = 0;  // How much of the colour is the water's.
  Vec3 paint{0};    // The ground's own colour.
};

// As it would be lit after `turn`.
MinimapPoint minimap_point(const Ground& ground, Vec2 point, const Motion& turn = {}) {
  const Landform& land = ground.land;
  const Vec3 unturned = land.bilinear(point, [&](glm::ivec2 at) { return land.normal(at); });
  const Vec3 normal(turn.direction(Vec2(unturned)), unturned.z);
  const float light = 0.5F + 0.7F * saturate(glm::dot(normal, Vec3(-0.5F, 0.5F, 0.707F)));
  const Vec3 color = land.bilinear(point, [&](glm::ivec2 at) {
    const art::Look& look = land.corner(at).blight() ? ground.tileset().blight.look : ground.tile(at).look;
    return glm::mix(art::rgb(look.color), art::rgb(look.accent), look.pattern == art::Pattern::tufts ? 0.5F : 0.1F);
  });
  const float depth = ground.depth_at(point);
  const float water = depth > 0 ? 0.35F + 0.55F * saturate(depth / 160) : 0;
  const Vec3 water_color = ground.water().is_abyss() ? Vec3(0) : Vec3(0.10F, 0.25F, 0.56F);
  return {glm::mix(color * light, water_color, water), light, water, color};
}

Rgba updated_pixel(Rgba pixel, const MinimapPoint& was, const MinimapPoint& now) {
  if (glm::distance(was.color, now.color) < 1e-4F) return pixel;
  const Vec3 relit = Vec3(to_color(pixel)) * (now.light / was.light);
  const float repainted = std::max(std::abs(now.water - was.water) * 3, glm::distance(now.paint, was.paint) * 12);
  return to_rgba({glm::mix(relit, now.color, saturate(repainted)), to_color(pixel).a});
}

// Clears the trees that went, and draws those that came.
void redraw_trees(Image& minimap, const MinimapFrame& frame, const Follower& follower, const Contents& now) {
  constexpr float crown = 0.7F;  // Cells.
  constexpr Vec3 foliage(0.09F, 0.24F, 0.11F);
  const glm::ivec2 size(minimap.width, minimap.height);
  const W3eHeader& terrain = now.ground.land.terrain();
  const auto redraw_round = [&](Vec2 tree) {
    const glm::ivec2 first = frame.to_pixel(tree + Vec2(-crown, crown), size);
    for_each_point(first, frame.to_pixel(tree + Vec2(crown, -crown), size) + 1, [&](glm::ivec2 at) {
      const std::optional<Vec2> point = frame.to_cell(minimap, at);
      if (!point || glm::distance(*point, tree) > crown) return;
      const auto near = now.objects.within(Extent::around(terrain.to_world(*point), crown * cell_size));
      const bool is_wooded = std::ranges::any_of(near, [](const Object* object) { return is_tree(*object); });
      const Vec3 ground = minimap_point(now.ground, *point).color;
      Rgba& pixel = minimap.at(at.x, at.y);
      pixel = to_rgba({is_wooded ? glm::mix(ground, foliage, 0.75F) : ground, to_color(pixel).a});
    });
  };
  for (const Fate& fate : fates_since(follower, now)) {
    if (fate.was && fate.now && follower.motion(fate.was->place()) == fate.now->place()) continue;
    if (fate.was && is_tree(*fate.was)) redraw_round(terrain.to_cell(follower.motion(fate.was->place())));
    if (fate.now && is_tree(*fate.now)) redraw_round(terrain.to_cell(fate.now->place()));
  }
}

struct Icon {
  enum class Kind : int32_t { mine, building, start };

  Kind kind = Kind::mine;
  glm::ivec2 pixel{0};
  uint32_t color = 0xFFFFFFFF;  // ARGB.
};

uint32_t player_color(size_t player) {
  constexpr std::array<uint32_t, 12> colors{0xFFFF0303, 0xFF0042FF, 0xFF1CE6B9, 0xFF540081, 0xFFFFFC00, 0xFFFE8A0E,
                                            0xFF20C000, 0xFFE55BB0, 0xFF959697, 0xFF7EBFF1, 0xFF106246, 0xFF4E2A04};
  return colors[player % colors.size()];
}

Icon::Kind icon_kind(const Object& unit) {
  return unit.kind == ObjectKind::start ? Icon::Kind::start
         : unit.name == gold_mine       ? Icon::Kind::mine
                                        : Icon::Kind::building;
}

Bytes write_icons(int version, const std::vector<Icon>& icons) {
  Writer writer;
  writer.i32(version);
  writer.u32(icons.size());
  writer.array(icons);
  return writer.take();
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

std::optional<Image> followed_minimap(const Follower& follower, const Contents& now) {
  const Image old = decode_image(follower.file->bytes, follower.file->name);
  const Carry carry(follower, now.ground);
  const Ground before = carry.before.focused();
  const Ground after = now.ground.focused();
  const MinimapFrame old_frame(*follower.true_of);
  const MinimapFrame frame(now);
  const bool is_still = carry.is_still && frame == old_frame;
  const Motion turn = carry.back.inverse();
  const glm::ivec2 size(old.width, old.height);
  Image minimap = is_still ? old : Image(old.width, old.height);
  for_each_point({0, 0}, size, [&](glm::ivec2 at) {
    const std::optional<Vec2> point = frame.to_cell(minimap, at);
    if (!point) return;
    const Vec2 old_point = carry.back(*point);
    const MinimapPoint wanted = minimap_point(after, *point);
    Rgba& pixel = minimap.at(at.x, at.y);
    if (carry.kept.contains(*point) && old_frame.shows(old_point)) {
      const glm::ivec2 from = is_still ? at : old_frame.to_pixel(old_point, size);
      pixel = updated_pixel(old.at(from.x, from.y), minimap_point(before, old_point, turn), wanted);
    } else {
      pixel = to_rgba({wanted.color, 1});
    }
  });
  redraw_trees(minimap, frame, follower, now);
  return minimap.pixels == old.pixels ? std::nullopt : std::optional(std::move(minimap));
}

Bytes followed_icons(const Follower& follower, const Contents& now) {
  constexpr float same_place = 3;  // Pixels; editors round in their own ways.
  const Carry carry(follower, now.ground);
  const MinimapFrame old_frame(*follower.true_of);
  const MinimapFrame frame(now);
  const bool is_still = carry.is_still && frame == old_frame;
  std::vector<Fate> fates = fates_since(follower, now);
  std::erase_if(fates, [](const Fate& fate) { return (fate.was ? fate.was : fate.now)->kind == ObjectKind::doodad; });
  if (is_still && fates.empty()) return follower.file->bytes;

  Reader reader(follower.file->bytes, follower.file->name);
  const int version = reader.i32();
  std::vector<Icon> old = reader.array<Icon>(reader.i32(), "icons");
  const auto icon_of = [&](const Object& unit) {
    const Vec2 pixel = old_frame.to_pixel(carry.before.frame().to_cell(unit.place()));
    const auto distance = [&](const Icon& icon) {
      return icon.kind == icon_kind(unit) ? glm::distance(Vec2(icon.pixel), pixel) : same_place;
    };
    const auto nearest = std::ranges::min_element(old, {}, distance);
    return nearest != old.end() && distance(*nearest) < same_place ? nearest : old.end();
  };
  std::vector<Icon> added;
  for (const auto& [was, unit] : fates) {
    const auto has_icon = [](const Object& one) {
      // The editor marks a map's own neutral buildings too, and leaves a creep that stands beside one alone.
      const bool is_passive = record_of(one).placement.player == record_of(one).most_players + 3;
      return icon_kind(one) != Icon::Kind::building || is_neutral_building(one.name) ||
             (is_passive && one.name[1] == '0');
    };
    const auto found = was && has_icon(*was) ? icon_of(*was) : old.end();
    const bool had_icon = found != old.end();
    const bool is_start = unit && unit->kind == ObjectKind::start;
    Icon icon =
        had_icon ? *found : Icon{.color = is_start ? player_color(record_of(*unit).placement.player) : 0xFFFFFFFF};
    // A player whose start location is gone still starts there.
    if (had_icon && (unit || was->kind != ObjectKind::start || !follower.true_of->info)) old.erase(found);
    if (!unit || !(had_icon || (!was && (icon_kind(*unit) != Icon::Kind::building || is_neutral_building(unit->name)))))
      continue;
    icon.kind = icon_kind(*unit);
    icon.pixel = frame.to_pixel(now.ground.frame().to_cell(unit->place()));
    added.push_back(icon);
  }
  std::vector<Icon> icons;
  for (Icon icon : old) {
    const Vec2 point = carry.back.inverse()(DVec2(old_frame.to_point((Vec2(icon.pixel) + 0.5F) / float{minimap_side})));
    const auto replaces = [&](const Icon& other) {
      return other.kind == Icon::Kind::start && other.color == icon.color;
    };
    if (icon.kind == Icon::Kind::start && std::ranges::any_of(added, replaces)) continue;
    if (!is_still) icon.pixel = frame.to_pixel(point);
    if (is_still || carry.kept.contains(point)) icons.push_back(icon);
  }
  icons.insert(icons.end(), added.begin(), added.end());
  return write_icons(version, icons);
}

Bytes write_minimap_icons(GridSize cells, const Margins& margins, std::span<const Vec2> starts,
                          std::span<const Vec2> mines) {
  const MinimapFrame frame(cells, margins);
  // Off the picture where they stand in the margin.
  const auto pixel_of = [&](Vec2 point) { return glm::ivec2(frame.to_share(point) * float{minimap_side}); };
  std::vector<Icon> icons;
  for (const Vec2 mine : mines) icons.push_back({Icon::Kind::mine, pixel_of(mine)});
  for (size_t i = 0; i < starts.size(); ++i) icons.push_back({Icon::Kind::start, pixel_of(starts[i]), player_color(i)});
  return write_icons(0, icons);
}

}  // namespace orogen::wc3

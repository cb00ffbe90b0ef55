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
  const float face = land.is_ground(land.cell_at(point)) ? 1 : 0.6F;  // Cliffs show as dark lines.
  const float light = (0.5F + 0.7F * saturate(glm::dot(normal, Vec3(-0.5F, 0.5F, 0.707F)))) * face;
  const Vec3 color = land.bilinear(point, [&](glm::ivec2 at) {
    const art::Look& look = land.corner(at).blight() ? ground.tileset().blight.look : ground.tile(at).look;
    return glm::mix(art::rgb(look.color), art::rgb(look.accent), look.pattern == art::Pattern::tufts ? 0.5F : 0.1F);
  });
  const float depth = ground.depth_at(point);
  const float water = depth > 0 ? 0.35F + 0.55F * saturate(depth / 160) : 0;
  const Vec3 water_color = ground.water().is_abyss() ? Vec3(0) : Vec3(0.10F, 0.25F, 0.56F);
  return {glm::mix(color * light, water_color, water), light, water, color};
}

constexpr Vec3 foliage{0.14F, 0.29F, 0.13F};
constexpr float crown = 0.7F;  // Cells from a tree in which it hides the ground.

bool is_wooded(const Contents& contents, Vec2 point) {
  const Vec2 place = contents.ground.land.terrain().to_world(point);
  return std::ranges::any_of(contents.objects.within(Extent::around(place, crown * cell_size)),
                             [](const Object* object) { return is_tree(*object); });
}

// The editor paints with the game's art, which we lack. So that new paint matches the old, this learns from a picture
// how each tile, the water and the trees look in it.
class MinimapColors {
 public:
  MinimapColors(const Image& picture, const MinimapFrame& frame, const Contents& contents, const Ground& ground) {
    constexpr int stride = 2;  // Pixels.
    for_each_cell({picture.width / stride, picture.height / stride}, [&](glm::ivec2 step) {
      const std::optional<Vec2> point = frame.to_cell(picture, step * stride);
      if (!point) return;
      const Vec3 seen = to_color(picture.at(step.x * stride, step.y * stride));
      const MinimapPoint ours = minimap_point(ground, *point);
      const glm::ivec2 cell = ground.land.cell_at(*point);
      const auto is_alike = [&](glm::ivec2 to) { return key_of(ground, cell + to) == key_of(ground, cell); };
      if (is_wooded(contents, *point)) {
        trees_.add(seen - foliage);
      } else if (ours.water > 0) {
        water_.add(seen - ours.color);
      } else if (std::ranges::all_of(cell_corners, is_alike)) {
        tiles_[key_of(ground, cell)].add(seen - ours.color);
      }
    });
  }

  [[nodiscard]] Vec3 at(const Contents& contents, const Ground& ground, Vec2 point) const {
    if (is_wooded(contents, point)) return foliage + trees_.mean();
    const MinimapPoint ours = minimap_point(ground, point);
    if (ours.water > 0) return ours.color + water_.mean();
    return ours.color + ground.land.bilinear(point, [&](glm::ivec2 corner) {
      const auto found = tiles_.find(key_of(ground, corner));
      return found != tiles_.end() ? found->second.mean() : Vec3(0);
    });
  }

 private:
  // Of the picture's colours from ours.
  struct Offset {
    static constexpr int fewest = 8;  // Fewer pixels are mostly their neighbours' blur.

    void add(const Vec3& offset) {
      sum += offset;
      ++count;
    }
    [[nodiscard]] Vec3 mean() const { return count >= fewest ? sum / static_cast<float>(count) : Vec3(0); }

    Vec3 sum{0};
    int count = 0;
  };

  // Null for blight.
  static const Surface* key_of(const Ground& ground, glm::ivec2 corner) {
    return ground.land.corner(corner).blight() ? nullptr : ground.surface(corner);
  }

  std::map<const Surface*, Offset> tiles_;
  Offset water_;
  Offset trees_;
};

// Calls visit(pixel) for those that show a tree that came or went.
template <class Visit>
void for_each_replanted(const Image& minimap, const MinimapFrame& frame, const Follower& follower, const Contents& now,
                        const Visit& visit) {
  const glm::ivec2 size(minimap.width, minimap.height);
  const auto visit_round = [&](DVec2 place) {
    const Vec2 tree = now.ground.frame().to_cell(place);
    for_each_point(frame.to_pixel(tree + Vec2(-crown, crown), size),
                   frame.to_pixel(tree + Vec2(crown, -crown), size) + 1, visit);
  };
  for (const auto& [was, tree] : fates_since(follower, now)) {
    if (was && tree && was->name == tree->name && follower.motion(was->place()) == tree->place()) continue;
    if (was && is_tree(*was)) visit_round(follower.motion(was->place()));
    if (tree && is_tree(*tree)) visit_round(tree->place());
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

// That of a new unit.
std::optional<Icon> usual_icon(const Object& unit) {
  if (unit.kind == ObjectKind::start)
    return Icon{.kind = Icon::Kind::start, .color = player_color(record_of(unit).placement.player)};
  return unit.name == gold_mine || is_neutral_building(unit.name) ? std::optional(Icon{icon_kind(unit)}) : std::nullopt;
}

// The editor marks a map's own neutral buildings too. A creep that stands beside one must not take its icon away.
bool may_have_icon(const Object& unit) {
  const Record& record = record_of(unit);
  return usual_icon(unit) || (record.placement.player == record.most_players + 3 && unit.name[1] == '0');
}

// Starts come last, and so lie on top. One is off the picture where it stands in the margin.
std::vector<Icon> icons_of(const Ground& ground, const Margins& margins, std::span<const Placement> units) {
  const MinimapFrame frame(ground.land.cells(), margins);
  std::vector<Icon> icons;
  for (const Placement& unit : units) {
    std::optional<Icon> icon = usual_icon(object_from(List::units, unit, W3i().most_players()));
    if (!icon) continue;
    icon->pixel = frame.to_share(ground.land.terrain().to_cell(unit.position)) * float{minimap_side};
    icons.push_back(*icon);
  }
  std::ranges::stable_sort(icons, {}, &Icon::kind);
  return icons;
}

Bytes write_icons(int version, const std::vector<Icon>& icons) {
  Writer writer;
  writer.i32(version);
  writer.u32(icons.size());
  writer.array(icons);
  return writer.take();
}

}  // namespace

Image draw_minimap(const Ground& ground, const Margins& margins, std::span<const Placement> doodads) {
  const MinimapFrame frame(ground.land.cells(), margins);
  Image minimap(minimap_side, minimap_side);
  for_each_cell({minimap_side, minimap_side}, [&](glm::ivec2 pixel) {
    const std::optional<Vec2> point = frame.to_cell(minimap, pixel);
    if (point) minimap.at(pixel.x, pixel.y) = to_rgba({minimap_point(ground, *point).color, 1});
  });
  for (const Placement& doodad : doodads) {
    const Vec2 tree = ground.land.terrain().to_cell(doodad.position);
    if (!is_stock_tree(doodad.id) || !frame.shows(tree)) continue;
    const glm::ivec2 first = frame.to_pixel(tree + Vec2(-0.4F, 0.4F));
    const Rgba color = to_rgba({foliage * (0.8F + 0.4F * hash01(first.x, first.y)), 1});
    for_each_point(first, frame.to_pixel(tree + Vec2(0.4F, -0.4F)) + 1,
                   [&](glm::ivec2 at) { minimap.at(at.x, at.y) = color; });
  }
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
  // Another tileset has other trees and water.
  const MinimapColors colors(&before.tileset() == &after.tileset() ? old : Image(), old_frame, *follower.true_of,
                             before);
  Image minimap = is_still ? old : Image(old.width, old.height);
  const auto repaint = [&](glm::ivec2 at, float share) {
    const std::optional<Vec2> point = frame.to_cell(minimap, at);
    if (!point || share == 0) return;
    Rgba& pixel = minimap.at(at.x, at.y);
    pixel = to_rgba({glm::mix(Vec3(to_color(pixel)), colors.at(now, after, *point), share), to_color(pixel).a});
  };
  for_each_point({0, 0}, size, [&](glm::ivec2 at) {
    const std::optional<Vec2> point = frame.to_cell(minimap, at);
    if (!point) return;
    const Vec2 old_point = carry.back(*point);
    Rgba& pixel = minimap.at(at.x, at.y);
    if (!carry.kept.contains(*point) || !old_frame.shows(old_point)) {
      pixel = Rgba(255);
      repaint(at, 1);
      return;
    }
    const glm::ivec2 from = is_still ? at : old_frame.to_pixel(old_point, size);
    pixel = old.at(from.x, from.y);
    const MinimapPoint was = minimap_point(before, old_point, turn);
    const MinimapPoint is = minimap_point(after, *point);
    if (glm::distance(was.color, is.color) < 1e-4F) return;
    // Light and depth change a pixel in ways that the opposite edit takes back. Only other ground is painted anew.
    const bool stays_wet = was.water > 0 && is.water > 0;
    const Vec3 seen = to_color(pixel);
    pixel = to_rgba({stays_wet ? seen + is.color - was.color : seen * (is.light / was.light), to_color(pixel).a});
    if (!stays_wet)
      repaint(at, saturate(std::max(std::abs(is.water - was.water) * 3, glm::distance(is.paint, was.paint) * 12)));
  });
  for_each_replanted(minimap, frame, follower, now, [&](glm::ivec2 at) { repaint(at, 1); });
  return minimap.pixels == old.pixels ? std::nullopt : std::optional(std::move(minimap));
}

Bytes followed_icons(const Follower& follower, const Contents& now, bool keeps_players) {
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
    const auto found = was && may_have_icon(*was) ? icon_of(*was) : old.end();
    std::optional<Icon> icon = found != old.end() ? *found : was ? std::nullopt : usual_icon(unit.value());
    // A player whose start location is gone, but who stays, still starts there.
    const bool stays = !unit && was->kind == ObjectKind::start && follower.true_of->info && keeps_players;
    if (found != old.end() && !stays) old.erase(found);
    if (!unit || !icon) continue;
    icon->pixel = frame.to_pixel(now.ground.frame().to_cell(unit->place()));
    added.push_back(*icon);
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

Bytes write_minimap_icons(const Ground& ground, const Margins& margins, std::span<const Placement> units) {
  return write_icons(0, icons_of(ground, margins, units));
}

void draw_minimap_icons(Image& minimap, const Ground& ground, const Margins& margins,
                        std::span<const Placement> units) {
  for (const Icon& icon : icons_of(ground, margins, units)) {
    const bool is_start = icon.kind == Icon::Kind::start;
    const Vec3 color = art::rgb(is_start ? icon.color & 0xFFFFFF : icon.kind == Icon::Kind::mine ? 0xFFD020 : 0xE8E8F0);
    const float radius = is_start ? 7 : 4.5F;
    for_each_point(glm::max(icon.pixel - 8, 0), glm::min(icon.pixel + 9, minimap_side), [&](glm::ivec2 at) {
      const float inside = radius - glm::length(Vec2(at - icon.pixel));
      Rgba& pixel = minimap.at(at.x, at.y);
      pixel = to_rgba(glm::mix(to_color(pixel), Vec4(color * saturate(inside - 1), 1), saturate(inside + 0.5F)));
    });
  }
}

}  // namespace orogen::wc3

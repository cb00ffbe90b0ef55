#include "games/wc3/melee/zones.h"

#include "games/wc3/edit/pathing.h"
#include "landscape/distance.h"

namespace orogen::wc3 {
namespace {

constexpr float known_reach = 7;  // Cells past an edge.
constexpr int land_layer = 2;

void stamp_line(Raster& raster, DVec2 from, DVec2 to, double radius) {
  const auto corner_at = [&](DVec2 point) {
    return glm::ivec2(floor_within(point.x, 0, raster.columns()), floor_within(point.y, 0, raster.rows()));
  };
  const double reach = radius + known_reach;
  for_each_point(corner_at(glm::min(from, to) - reach), corner_at(glm::max(from, to) + reach + 1.0),
                 [&](glm::ivec2 at) {
                   float& value = raster.at(at.x, at.y);
                   value = std::min(value, static_cast<float>(distance_to_segment(at, from, to) - radius));
                 });
}

void stamp_disc(Raster& raster, const Disc& disc) { stamp_line(raster, disc.middle, disc.middle, disc.radius); }

Raster stroked(const Arena& arena, std::span<const Stroke> strokes) {
  Raster raster(arena.cells, known_reach);
  for (const Stroke& stroke : strokes) {
    for (const Motion& turn : arena.turns) {
      for (size_t i = 1; i < stroke.points.size(); ++i)
        stamp_line(raster, turn(stroke.points[i - 1]), turn(stroke.points[i]), stroke.radius);
    }
  }
  for (size_t i = 0; i < raster.size(); ++i)
    raster[arena.first_twins[i]] = std::min(raster[arena.first_twins[i]], raster[i]);
  arena.even_out(raster.values);
  return raster;
}

class ZoneDrawer {
 public:
  ZoneDrawer(const Arena& arena, const Layout& layout, Dice& dice)
      : arena_(arena), layout_(layout), dice_(dice), size_(arena.cells.width + 1, arena.cells.height + 1) {
    for (Raster* raster : {&out_.clearings, &out_.backs, &out_.plateaus, &kept_, &dry_, &room_})
      *raster = Raster(arena.cells, known_reach);
    for_each_corner(arena.cells, [&](glm::ivec2 at) { room_.at(at.x, at.y) = static_cast<float>(arena.room(at)); });
    out_.roads = stroked(arena, layout.roads);
    out_.shallows = stroked(arena, layout.rivers);
  }

  Zones draw() {
    for (const Site& site : layout_.sites) draw_site(site);
    for (size_t i = 0; i < room_.size(); ++i) {
      out_.plateaus[i] += 0.5F * std::clamp(arena_.medium[i], -1.5F, 1.0F);
      out_.backs[i] += 0.5F * wobble(i);
    }
    for (const Site& site : layout_.sites) {
      if (site.is_raised && site.is_turned) add_ramps(site);
    }
    for (size_t i = 0; i < room_.size(); ++i)
      out_.shallows[i] =
          std::max(out_.shallows[i] + wobble(i) + 0.7F * arena_.patches[i], 1 - dry_[i] + 0.4F * wobble(i));
    for (Raster* raster : {&out_.clearings, &out_.backs, &out_.plateaus, &out_.shallows, &kept_})
      arena_.even_out(raster->values);
    open_up();
    plant_groves();
    close_pockets();
    if (!arena_.keeps_land()) surround();
    return std::move(out_);
  }

 private:
  [[nodiscard]] float wobble(size_t i) const { return 0.8F * arena_.medium[i] + 0.3F * arena_.fine[i]; }

  template <class Test>
  [[nodiscard]] Raster distances_to(const Test& is_marked) const {
    Raster marks(arena_.cells);
    for (size_t i = 0; i < marks.size(); ++i) marks[i] = is_marked(i) ? 1 : 0;
    return landscape::distances(marks);
  }

  void draw_site(const Site& site) {
    constexpr double mine_room = 2.9;
    stamp_disc(out_.clearings, site.clearing());
    if (site.has_hall()) stamp_line(out_.clearings, site.at, site.building_place(), mine_room);
    if (site.has_hall() || site.is_raised) stamp_disc(dry_, site.clearing());
    if (!site.building.empty()) stamp_disc(dry_, {site.building_place(), 3});
    if (site.is_raised) stamp_disc(out_.plateaus, {site.clearing().middle, site.clearing().radius + 0.4});
    if (!site.has_wood) return;
    const Disc wood = site.wood();
    stamp_disc(out_.backs, wood);
    stamp_disc(dry_, {wood.middle, wood.radius - 1});
    if (site.is_raised) stamp_disc(out_.plateaus, {wood.middle, wood.radius - (site.has_hall() ? 0 : 1)});
    // No lane cuts this part; the horns towards the front give way.
    stamp_disc(kept_, {wood.middle - site.front * (wood.radius * 0.08), wood.radius * 0.88});
  }

  // Along the axis that is nearest its front, or along both if it faces between them.
  void add_ramps(const Site& site) {
    const Disc top = site.clearing();
    const int width = top.radius > 8 ? 4 + 2 * (site.kind == Site::Kind::base) : 4;
    for (int axis = 0; axis < 2; ++axis) {
      if (std::abs(site.front[axis]) < (top.radius > 8 ? 0.5 : 0.707)) continue;
      glm::ivec2 down(0);
      down[axis] = site.front[axis] > 0 ? 1 : -1;
      const glm::ivec2 across(-down.y, down.x);
      const glm::ivec2 brink = glm::ivec2(glm::round(top.middle)) + down * static_cast<int>(top.radius);
      const Ramp ramp{brink - across * (width / 2), down, across, width, land_layer};
      for (const Motion& copy : arena_.exact) {
        const Ramp twin = ramp.moved(copy);
        out_.ramps.push_back(twin);
        stamp_line(out_.clearings, twin.middle(-2), twin.middle(3.5), width / 2.0 + 0.6);
        stamp_line(out_.clearings, twin.middle(4.5), copy(site.door()), 2.6);
        stamp_line(dry_, twin.middle(0), twin.middle(2), width / 2.0 + 1);
        stamp_line(out_.roads, copy(site.at), twin.middle(-1), 0.8);
        stamp_line(out_.roads, twin.middle(-1), twin.middle(3.5), 1.3);
        stamp_line(out_.roads, twin.middle(3.5), copy(site.door()), 1);
      }
    }
  }

  // Lanes and fords widen until they and the clearings fill their share of the map.
  void open_up() {
    Raster lanes = stroked(arena_, layout_.lanes);
    for (size_t i = 0; i < lanes.size(); ++i)
      lanes[i] = std::min({lanes[i], out_.clearings[i] + 1.5F, out_.shallows[i]});
    lanes = blurred(lanes, 3);
    std::vector<float> needs;  // The widening at which each corner opens.
    for (size_t i = 0; i < lanes.size(); ++i) {
      lanes[i] += wobble(i);
      if (arena_.keeps_land() && arena_.inland[i] < 0) lanes[i] += 1.5F;
      const float rim = 5 + std::clamp(1.5F * arena_.patches[i], -1.0F, 3.0F);
      if (kept_[i] + 0.4F * wobble(i) < 0 || room_[i] + wobble(i) < rim) lanes[i] = infinity;
      if (out_.clearings[i] + 0.15F * std::min(arena_.fine[i], 1.0F) < 0) lanes[i] = -infinity;
      if (lanes[i] < infinity) needs.push_back(lanes[i]);
    }
    arena_.even_out(lanes.values);
    const auto wanted = needs.begin() + floor_within(arena_.playable_cells() * layout_.open_share, 0,
                                                     static_cast<int>(needs.size()) - 1);
    std::ranges::nth_element(needs, wanted);
    const float widening = std::clamp(*wanted, -0.4F, arena_.keeps_land() ? 2.6F : 3.5F);
    for (const float need : lanes.values) out_.zones.push_back(need < widening ? Zone::open : Zone::wood);
  }

  // They break up wide fields, and make chokes.
  void plant_groves() {
    const Raster to_closed =
        distances_to([&](size_t i) { return out_.zones[i] != Zone::open || out_.plateaus[i] < 0; });
    std::vector<glm::ivec2> places;
    for_each_corner(arena_.cells, [&](glm::ivec2 at) {
      const size_t i = room_.index(at.x, at.y);
      if (to_closed[i] >= 6.5F && out_.roads[i] > 2 && out_.clearings[i] > 2.5F && out_.shallows[i] > 2)
        places.push_back(at);
    });
    dice_.shuffle(places);
    Raster groves(arena_.cells, known_reach);
    for (const glm::ivec2 at : places) {
      if (groves.at(at.x, at.y) < known_reach) continue;
      const double radius = std::min(to_closed.at(at.x, at.y) - 4.8, dice_.between(1.8, 3.2));
      const DVec2 reach = dice_.within({2, 2});
      for (const Motion& copy : arena_.copies)
        stamp_line(groves, copy(DVec2(at) - reach), copy(DVec2(at) + reach), radius);
    }
    for (size_t i = 0; i < groves.size(); ++i) {
      if (groves[i] + 0.3F * arena_.fine[i] < 0 && out_.roads[i] > 0.5F && out_.clearings[i] > 0.5F)
        out_.zones[i] = Zone::wood;
    }
    arena_.even_out(out_.zones);
  }

  // Turns each area of a zone that has fewer corners into another zone.
  void drop_specks(Zone zone, size_t fewest, Zone instead) {
    const std::vector<uint32_t> areas = label_areas(size_, [&](size_t i) { return out_.zones[i] == zone; });
    std::vector<size_t> sizes(std::ranges::max(areas) + size_t{1});
    for (const uint32_t area : areas) ++sizes[area];
    for (size_t i = 0; i < areas.size(); ++i) {
      if (areas[i] != 0 && sizes[areas[i]] < fewest) out_.zones[i] = instead;
    }
  }

  void close_pockets() {
    drop_specks(Zone::open, 200, Zone::wood);
    drop_specks(Zone::wood, 4, Zone::open);
    out_.to_open = distances_to([&](size_t i) { return out_.zones[i] == Zone::open; });
    out_.to_closed = distances_to([&](size_t i) { return out_.zones[i] != Zone::open; });
  }

  // Past a belt of wood whose depth comes and goes, the land falls to the sea or climbs.
  void surround() {
    const float seaward = layout_.surround == Layout::Surround::sea    ? 9
                          : layout_.surround == Layout::Surround::both ? 0.1F
                                                                       : -9;
    Raster past(arena_.cells);
    for (size_t i = 0; i < past.size(); ++i) {
      const float belt = std::clamp(2.6F + 1.3F * arena_.patches[i], 1.2F, 5.0F) + (room_[i] > 16 ? 0.8F : 0);
      past[i] = std::clamp(std::min({out_.to_open[i] - belt, out_.backs[i], out_.plateaus[i] - 1}), -3.0F, 3.0F);
    }
    past = blurred(past, 2);
    arena_.even_out(past.values);
    for (size_t i = 0; i < past.size(); ++i) {
      if (out_.zones[i] == Zone::open) continue;
      const bool is_river = out_.shallows[i] < 0.5F && out_.to_open[i] > 1.2F;
      const bool is_islet = out_.to_open[i] > 8 && out_.backs[i] > 3 &&
                            arena_.medium[i] + arena_.patches[i] * 0.6F > 1.7F && room_[i] > -6;
      const bool is_sea = arena_.broad[i] + (room_[i] > 16 ? 0.4F : seaward) > 0;
      if (is_river || (past[i] > 0 && is_sea && !is_islet)) out_.zones[i] = Zone::sea;
      if (!is_river && past[i] > 0 && !is_sea && out_.plateaus[i] > 3) out_.zones[i] = Zone::highland;
    }
    drop_specks(Zone::sea, 24, Zone::wood);
    drop_specks(Zone::wood, 3, Zone::sea);
    const Raster to_sea = distances_to([&](size_t i) { return out_.zones[i] == Zone::sea; });
    for (size_t i = 0; i < past.size(); ++i) {
      if (out_.zones[i] != Zone::highland) continue;
      if (to_sea[i] < 2.5F + 0.5F * arena_.medium[i]) out_.zones[i] = Zone::wood;
      if (to_sea[i] > 7 && out_.to_open[i] + 2.2F * arena_.patches[i] > 12 && out_.backs[i] > 3)
        out_.zones[i] = Zone::summit;
    }
    drop_specks(Zone::summit, 16, Zone::highland);
    drop_specks(Zone::highland, 16, Zone::wood);
  }

  const Arena& arena_;
  const Layout& layout_;
  Dice& dice_;
  glm::ivec2 size_;
  Zones out_;
  Raster kept_;  // As those of Zones: woods that no lane cuts, and ground that no river floods.
  Raster dry_;
  Raster room_;
};

}  // namespace

Zones draw_zones(const Arena& arena, const Layout& layout, Dice& dice) {
  return ZoneDrawer(arena, layout, dice).draw();
}

bool has_second_way(const Arena& arena, const Layout& layout, const Zones& zones) {
  constexpr double choke = 6;  // Its radius.
  constexpr double home = 9;   // From a base's door, where one way is enough.
  const Raster& grid = zones.to_closed;
  const auto index_of = [&](DVec2 at) { return grid.index(static_cast<int>(at.x), static_cast<int>(at.y)); };
  const auto place_of = [&](size_t i) { return DVec2(i % grid.columns(), i / grid.columns()); };
  const Site& own = layout.sites[0];
  const Site& rival = *std::ranges::min_element(std::span(layout.sites).subspan(1, arena.players - 1), {},
                                                [&](const Site& other) { return glm::distance(other.at, own.at); });
  // The corners of a shortest way past a held disc, or none.
  const auto way_past = [&](DVec2 held) {
    std::vector<uint32_t> sources(grid.size());
    std::vector<size_t> waiting{index_of(own.at)};
    const size_t row = grid.columns();
    const size_t goal = index_of(rival.at);
    for (size_t next = 0; next < waiting.size() && sources[goal] == 0; ++next) {
      const size_t from = waiting[next];
      for (const size_t to : {from - 1, from + 1, from - row, from + row}) {
        if (to >= grid.size() || sources[to] != 0 || grid[to] < 1.4F || glm::distance(place_of(to), held) < choke)
          continue;
        sources[to] = from;
        waiting.push_back(to);
      }
    }
    std::vector<DVec2> way;
    for (size_t at = goal; sources[at] != 0 && at != waiting[0]; at = sources[at]) way.push_back(place_of(at));
    return way;
  };
  const std::vector<DVec2> shortest = way_past(DVec2(-99));
  const auto is_home = [&](DVec2 at, const Site& base) {
    return glm::distance(at, base.door()) < home + choke || glm::distance(at, base.at) < 13 + choke;
  };
  for (size_t i = 0; i < shortest.size(); i += 6) {
    if (!is_home(shortest[i], own) && !is_home(shortest[i], rival) && way_past(shortest[i]).empty()) return false;
  }
  return !shortest.empty();
}

}  // namespace orogen::wc3

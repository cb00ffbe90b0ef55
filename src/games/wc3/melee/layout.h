// The plan of a melee map: its places, and the ways between them. All in cells.
#pragma once

#include "games/wc3/formats/doo.h"
#include "games/wc3/melee/arena.h"
#include "games/wc3/melee/dice.h"

namespace orogen::wc3 {

struct Disc {
  DVec2 middle{0};
  double radius = 0;
};

// A clearing with a wood at its back.
struct Site {
  enum class Kind { base, expansion, shop, camp };

  Kind kind = Kind::camp;
  std::string_view building;  // A mine or a shop; empty for a camp.
  int level = 0;              // Of its creeps; 0 for none.
  bool is_raised = false;
  bool is_wet = false;
  bool has_wood = true;
  bool is_on_rim = false;

  DVec2 at{0};  // Where its hall, its shop or its creeps stand.
  DVec2 front{1, 0};
  size_t group = 0;       // The same for its copies.
  bool is_turned = true;  // It is the original or one of its Arena::turns, and the exact copies are made from it.

  [[nodiscard]] bool has_hall() const { return kind <= Kind::expansion; }
  [[nodiscard]] DVec2 building_place() const;
  [[nodiscard]] Disc clearing() const;
  [[nodiscard]] Disc wood() const;
  // What no other site may share.
  [[nodiscard]] Disc footprint() const;
  // Where lanes meet it.
  [[nodiscard]] DVec2 door() const;
  [[nodiscard]] Site moved(const Motion& motion) const;
};

struct Stroke {
  std::vector<DVec2> points;
  double radius = 0;
};

struct Layout {
  // What lies beyond the woods.
  enum class Surround { sea, highland, both };

  std::vector<Site> sites;  // With all their copies. The bases come first, then the natural expansions.
  // These are to be drawn on every copy.
  std::vector<Stroke> lanes;
  std::vector<Stroke> roads;
  std::vector<Stroke> rivers;
  Surround surround = Surround::sea;
  double open_share = 0.5;  // Of the playable area.
};

// Empty where the places that it drew do not fit. Each of the earlier `failures` lowers its demands a little.
std::optional<Layout> draw_layout(const Arena& arena, int failures, Dice& dice);

// In lanes.cpp: joins the sites.
void draw_lanes(Layout& layout, const Arena& arena, const std::function<double(DVec2)>& room, Dice& dice);
// A winding line, which strays by up to that share of its length.
std::vector<DVec2> winding_line(DVec2 from, DVec2 to, double stray, Dice& dice);
double distance_to_segment(DVec2 point, DVec2 from, DVec2 to);

}  // namespace orogen::wc3

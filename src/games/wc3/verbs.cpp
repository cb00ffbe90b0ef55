#include "games/wc3/verbs.h"

#include "edit/verb.h"
#include "games/wc3/cliffs/mend.h"
#include "games/wc3/cliffs/ramps.h"
#include "games/wc3/cliffs/terrace.h"
#include "games/wc3/edit/layers.h"
#include "games/wc3/edit/retile.h"
#include "games/wc3/map.h"
#include "games/wc3/melee/arena.h"
#include "games/wc3/melee/melee.h"

namespace orogen::wc3 {
namespace {

const Version& version_for(const StepCall& call) {
  const Version* version = version_of(*call.map);
  if (version == nullptr) fail(ErrorCode::unsupported, "only a map of Warcraft III can take this step");
  return *version;
}

MapRef change_tileset(StepCall& call) {
  const Word& word = *call.argument(0);
  const Tileset* tileset = nullptr;
  try {
    tileset = &tileset_named(word.text);
  } catch (const Error& error) {
    call.fail_at(word, "{}", error.what());
  }
  return make_map(retiled_version(version_for(call), *tileset, call.report));
}

MapRef set_cliff(StepCall& call) {
  const auto level = static_cast<double>(call.integer(*call.argument(0), 0, top_layer));
  return call.apply(Layer::cliff, constant_field(level));
}

// A ramp's `at` is a point, and a brush only if it has a radius.
FieldRef weight_of_ramp(const StepCall& call) {
  if (call.option("radius") != nullptr) return call.weight();
  Step rest = call.step;
  std::erase_if(rest.options, [](const StepOption& option) { return option.key.text == "at"; });
  return StepCall(rest, call.map, call.state, call.report).weight();
}

[[noreturn]] void refuse_ramp(const StepCall& call, const Landform& land, DVec2 point, double reach) {
  const Word& at = call.required("at");
  const std::optional<DVec2> cliff = nearest_cliff(land, point);
  if (!cliff) call.fail_at(at, "the map has no cliff for a ramp to climb; make one with `cliff` or `terrace`");
  const double distance = glm::distance(*cliff, point);
  const Vec2 place = land.terrain().to_world(*cliff);
  call.fail_at(at, "{} within {:g} cells of {}; the nearest cliff is at {:g},{:g}, {:.0f} cells away",
               distance > reach ? "there is no cliff" : "no cliff can take such a ramp", reach, at.text, place.x,
               place.y, distance);
}

MapRef cut_ramp(StepCall& call) {
  constexpr double usual_reach = 6;  // Cells.
  constexpr int widest = 32;
  Version version = version_for(call);
  const Landform& land = version.ground.land;
  const DVec2 point = typed_cell(call.map->frame(), call.point_on_map(call.required("at")));
  const Word* width = call.option("width");
  const FieldRef weight = weight_of_ramp(call);
  RampWish wish{.width = width != nullptr ? static_cast<int>(call.integer(*width, 1, widest)) : usual_ramp_width,
                .reach = std::min<double>(call.number_or("radius", usual_reach, 0), max_side),
                .allows = [&](DVec2 middle) { return weight->at(middle) >= half_weight; }};
  Tiers tiers(land);
  std::vector<Ramp> ramps;
  for (const Motion& copy : call.copies()) {
    wish.at = copy(point);
    wish.frame = copy;
    if (const std::optional<Ramp> ramp = best_ramp(tiers, wish)) {
      ramps.push_back(*ramp);
    } else if (copy != Motion()) {
      call.warn("no_effect", "a copy of this ramp has no cliff near it, and was left out");
    } else if (call.number_or("strength", 1) < half_weight) {
      call.warn("no_effect", "this ramp reaches no ground");
      return call.map;
    } else {
      refuse_ramp(call, land, point, wish.reach);
    }
  }
  lay_ramps(tiers, ramps);
  finish_cliffs(tiers, version.ground, call.report);
  clear_ramps(version, ramps, call.report);
  return make_map(std::move(version));
}

MapRef make_terraces(StepCall& call) {
  Version version = version_for(call);
  const Word* levels = call.option("levels");
  const Terracing terracing{.corners = corners_under(call.weight(), version.ground.land),
                            .levels = levels != nullptr
                                          ? std::optional(static_cast<int>(call.integer(*levels, 2, top_layer + 1)))
                                          : std::nullopt,
                            .copies = call.copies()};
  if (terrace(version, terracing, call.report)) return make_map(std::move(version));
  call.warn("no_effect", "this terrace reaches no dry ground that has any relief");
  return call.map;
}

MapRef lay_out_melee(StepCall& call) {
  const Word* symmetry = call.option("symmetry");
  const MeleeWish wish{.players = static_cast<int>(call.integer(*call.argument(0), 2, most_melee_players)),
                       .symmetry = symmetry != nullptr ? static_cast<Symmetry>(call.choice(*symmetry, symmetry_names))
                                                       : call.state.symmetry,
                       .seed = call.seed()};
  return make_map(melee_version(version_for(call), wish, call.report));
}

}  // namespace

std::span<const Verb> own_verbs() {
  static const std::array<Verb, 5> verbs{{
      {.name = "cliff",
       .arguments = "LEVEL",
       .help = "Sets the cliff layer, 0 to 14, and steps the ground round it so that every cell stays legal",
       .run = set_cliff,
       .has_weight = true,
       .game = "wc3"},
      {.name = "ramp",
       .options = "at=X,Y [width=W]",
       .help = "Cuts a slope up one layer of the nearest cliff",
       .run = cut_ramp,
       .has_weight = true,
       .game = "wc3"},
      {.name = "terrace",
       .options = "[levels=N]",
       .help = "Turns relief into cliff layers, with ramps that keep the ground joined",
       .run = make_terraces,
       .has_weight = true,
       .game = "wc3"},
      {.name = "melee",
       .arguments = "PLAYERS",
       .options = "[symmetry=MODE] [seed=N]",
       .help = "Lays out a whole, fair melee map for 2 to 12 players",
       .run = lay_out_melee,
       .game = "wc3"},
      {.name = "tileset",
       .arguments = "LETTER",
       .help = "Swaps tiles, cliffs and trees for their nearest kin in another tileset",
       .run = change_tileset,
       .game = "wc3"},
  }};
  return verbs;
}

}  // namespace orogen::wc3

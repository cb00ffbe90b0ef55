// A plane of a made-up game, on which to try the verbs without any real game's rules.
#pragma once

#include "edit/verb.h"
#include "plane/plane.h"
#include "support/rules.h"
#include "support/support.h"

namespace orogen::test {

inline std::vector<const Verb*> verb_table() {
  std::vector<const Verb*> verbs;
  for (const Verb& verb : common_verbs()) verbs.push_back(&verb);
  return verbs;
}

inline std::vector<Step> steps_of(std::string text) {
  const Script script{std::move(text), "test"};
  return parse_steps({&script, 1}, verb_table());
}

// Its cells are 10 units, with the origin in the middle. It has oaks, firs and boulders.
inline const Game& toy_game() {
  const auto types = [](std::string_view name, const ShapeOptions&) {
    std::vector<ObjectType> found;
    for (const std::string_view own : {"oak", "fir", "boulder"}) {
      if (name != own && name != (own == "boulder" ? "rocks" : "trees")) continue;
      ObjectType& type = found.emplace_back(ObjectType{.least_scale = 0.5, .most_scale = 2});
      type.model.name = own;
      type.model.radius = own == "boulder" ? 4 : 0.5;
    }
    return found;
  };
  static const Game game{
      .name = "toy",
      .title = "Toy",
      .limits = [](const ShapeOptions&) { return GameLimits{.min_height = -100, .max_height = 100}; },
      .surface_class =
          [](std::string_view name) { return name == "Moss" ? std::optional(SurfaceClass::grass) : std::nullopt; },
      .new_frame = [](GridSize cells, const ShapeOptions&) { return GridFrame::centred(cells, 10); },
      .new_layers = {Layer::hole, Layer::tint},
      .new_maps_resize = true,
      .new_object_types = types};
  return game;
}

class OnPlane : public testing::Test {
 protected:
  void start(const HeightFunction& height, GridSize cells = {64, 64}) {
    map = plane_for(toy_game(), terrain_of(cells, height));
  }
  void run(std::string steps) { map = run_steps(map, steps_of(std::move(steps)), state, report); }
  std::string error_in(const std::string& steps) {
    return error_of([&] { run(steps); });
  }

  Probe at(double x, double y) { return map->probe({x, y}, std::nullopt, report); }
  // In cells.
  double height(double x, double y) { return at(x, y).height.value() / 10; }
  std::vector<Object> objects() { return map->objects(report); }

  Report report;
  EditState state{.game = &toy_game()};
  MapRef map = plane_for(toy_game(), Terrain({64, 64}));
};

}  // namespace orogen::test

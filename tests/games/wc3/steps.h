// Runs steps on Warcraft III maps, as a mapper types them.
#pragma once

#include "edit/verb.h"
#include "games/wc3/edit/pathing.h"
#include "games/wc3/fixtures.h"
#include "games/wc3/map.h"

namespace orogen::wc3 {

class StepTest : public MapTest {
 protected:
  MapRef after(const MapRef& map, const std::string& steps, uint64_t seed = 0) {
    std::vector<const Verb*> verbs;
    for (const std::span<const Verb> table : {common_verbs(), game().verbs()}) {
      for (const Verb& verb : table) verbs.push_back(&verb);
    }
    const Script script{steps, "test"};
    EditState state{.game = &game(), .seed = seed};
    state.open_other = [&](const Path& path, Report& to) { return OtherMap{open_map(path, to), &game()}; };
    return run_steps(map, parse_steps({&script, 1}, verbs), state, report);
  }
  std::string refusal_of(const MapRef& map, const std::string& steps) {
    return error_of([&] { after(map, steps); });
  }

  MapRef draft(GridSize cells, const test::HeightFunction& height, std::optional<float> sea = std::nullopt,
               const ShapeOptions& options = {}) {
    return game().draft(*plane_for(game(), test::terrain_of(cells, height, sea), options), options, report);
  }
  MapRef level_draft(GridSize cells, const ShapeOptions& options = {}) {
    return draft(cells, [](double, double, double) { return 0; }, std::nullopt, options);
  }
  MapRef written(const MapRef& land, const ShapeOptions& options = {.name = "Test"}) {
    const Path path = fresh();
    game().create(*land, path, options, report);
    return open_map(path, report);
  }

  static const Landform& land_of(const MapRef& map) { return version_of(*map)->ground.land; }
  static int cells_of_kind(const MapRef& map, CellKind kind) {
    int count = 0;
    for_each_cell(map->cells(), [&](glm::ivec2 cell) { count += land_of(map).kind(cell) == kind ? 1 : 0; });
    return count;
  }
  // Cells that span over two layers, and slopes that have a bare cliff at their side.
  static int illegal_cells(const MapRef& map) {
    const Landform& land = land_of(map);
    int count = 0;
    for_each_cell(land.cells(), [&](glm::ivec2 cell) {
      const std::array<int, 4> layers = land.layers(cell);
      count += std::ranges::max(layers) - std::ranges::min(layers) > 2 ? 1 : 0;
      for (size_t side = 0; side < 4 && land.kind(cell) == CellKind::slope; ++side) {
        const glm::ivec2 along = cell_corners[(side + 1) % 4] - cell_corners[side];
        const glm::ivec2 beside = cell + glm::ivec2(along.y, -along.x);
        if (layers[side] != layers[(side + 1) % 4] && land.has_cell(beside) && land.kind(beside) == CellKind::cliff)
          ++count;
      }
    });
    return count;
  }
  // By the pathing map alone; the places are in cells.
  static bool is_joined(const MapRef& map, glm::ivec2 from, glm::ivec2 to) {
    const Samples pathing = current_pathing(*version_of(*map));
    const std::vector<uint32_t> areas =
        label_areas(pathing.size, [&](size_t i) { return (pathing.bytes[i] & path_bit::no_walking) == 0; });
    const uint32_t area = areas[pathing.index(from * samples_per_cell)];
    return area != 0 && area == areas[pathing.index(to * samples_per_cell)];
  }
  static bool is_half_turn(const MapRef& map) {
    const Landform& land = land_of(map);
    bool is_same = true;
    for_each_corner(land.cells(),
                    [&](glm::ivec2 at) { is_same = is_same && land.height(at) == land.height(land.size() - at); });
    return is_same;
  }
  std::vector<std::string> findings_of(const MapRef& map, Severity least = Severity::warning) {
    return test::codes_of(map->check(report), least);
  }
};

}  // namespace orogen::wc3

// One row of the table of steps, which feeds the command line, the console, the library and the manual.
#pragma once

#include "edit/step.h"
#include "edit/symmetry.h"
#include "map/game.h"

namespace orogen {

class StepCall;

struct Verb {
  std::string_view name;
  std::string_view arguments;  // "LEVEL", or "[AMOUNT]" for one that may be left out.
  std::string_view options;    // Its own: "to=X,Y [yaw=DEG]".
  std::string_view help;
  MapRef (*run)(StepCall& call) = nullptr;
  bool has_weight = false;  // It takes the options that say where a step acts.
  std::string_view game;    // The name of the only game that has it; empty for all.

  [[nodiscard]] bool takes(std::string_view key) const;
  [[nodiscard]] std::vector<std::string> option_keys() const;
  [[nodiscard]] std::string usage() const;
};

// The verbs that know no game.
std::span<const Verb> common_verbs();

// A map that a step names.
struct OtherMap {
  MapRef map;
  const Game* game = nullptr;
};

// What steps need besides the map, and what one leaves to the next.
struct EditState {
  const Game* game = nullptr;  // The map's, or the one that a new world is meant for; null for bare heights.
  uint64_t seed = 0;
  Symmetry symmetry = Symmetry::none;
  std::function<OtherMap(const Path& path, Report& report)> open_other;
  // Where a new world's ground is still undecided, `on=` goes by what it will be. Empty gives the map's own layer.
  std::function<FieldRefOf<SurfaceMix>(const Map& map)> surfaces_of;

  [[nodiscard]] std::string_view title() const { return game != nullptr ? game->title : "a height file"; }
};

// One step as it runs: what a verb reads its words with, and edits through. Each mistake throws Error(bad_argument),
// naming line and column.
class StepCall {
 public:
  StepCall(const Step& running, MapRef before, EditState& shared, Report& to)
      : step(running), map(std::move(before)), state(shared), report(to) {}

  // ---- Words

  // Null for one that was left out.
  [[nodiscard]] const Word* argument(size_t index) const;
  [[nodiscard]] const Word* option(std::string_view key) const;
  [[nodiscard]] const Word& required(std::string_view key) const;

  [[nodiscard]] double number(const Word& word, double least = -1e30, double most = 1e30) const;
  [[nodiscard]] int64_t integer(const Word& word, int64_t least, int64_t most) const;
  [[nodiscard]] double number_or(std::string_view key, double otherwise, double least = -1e30,
                                 double most = 1e30) const;
  // `count` numbers between commas. `shape` is for the message: "R,G,B".
  [[nodiscard]] std::vector<double> numbers(const Word& word, size_t count, std::string_view shape) const;
  // Its place among the names, in any case.
  [[nodiscard]] size_t choice(const Word& word, std::span<const std::string_view> names) const;
  // X,Y in the game's own axes and units. As 25%,50% it is a share of the map, from the west and from the south.
  [[nodiscard]] DVec2 point(const Word& word) const;
  // The same, where there must be ground.
  [[nodiscard]] DVec2 point_on_map(const Word& word) const;
  // X0,Y0,X1,Y1 likewise, as cells of a grid.
  [[nodiscard]] Extent rectangle(const Word& word, const Map& on) const;
  // A class, or one of the game's own names.
  [[nodiscard]] Surface surface(const Word& word) const;
  // What the ground is painted with.
  [[nodiscard]] FieldRefOf<SurfaceMix> surfaces() const;
  // A number, or a formula over the map.
  [[nodiscard]] FieldRef formula(const Word& word) const;
  // The run's, or the step's own `seed=`.
  [[nodiscard]] uint64_t seed() const;

  template <class... Args>
  [[noreturn]] void fail_at(const Word& word, fmt::format_string<Args...> format, Args&&... args) const {
    step.fail_at(word.column, format, std::forward<Args>(args)...);
  }
  // With the step's place before it.
  void warn(std::string_view code, std::string_view message) const;
  // Throws Error(unsupported) unless the map holds it.
  void need(Layer layer) const;

  // ---- Where it acts

  // In cells: the identity, then one for each other copy that the symmetry makes.
  [[nodiscard]] std::vector<Motion> copies() const;
  // From the options, as they were typed; and the same on every copy.
  [[nodiscard]] const FieldRef& own_weight() const;
  [[nodiscard]] FieldRef weight() const;

  // The edit on the map, by default with weight(). If it reaches no ground, that is a warning.
  [[nodiscard]] MapRef apply(Layer layer, const LayerField& value, FieldRef with_weight = nullptr) const;

  const Step& step;
  const MapRef map;
  EditState& state;
  Report& report;

 private:
  mutable FieldRef own_weight_;
};

// The map after the steps. If one fails, its error names its place, and `state` is as it was.
MapRef run_steps(MapRef map, std::span<const Step> steps, EditState& state, Report& report);

// A place in the game's axes, as cells. One that is typed with a few decimals lands exactly on the vertex it means.
DVec2 typed_cell(const GridFrame& frame, DVec2 place);
// The length of one cell of the grid each way, in cells of height. It is 1 but where a grid was fitted to a mesh.
DVec2 stretch_of(const GridFrame& frame);

}  // namespace orogen

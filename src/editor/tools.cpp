#include "editor/tools.h"

#include "world/steps.h"

namespace orogen::editor {
namespace {

bool can_be_edited(const Map& map) {
  try {
    Report unheard;
    std::ignore = map.edited({}, unheard);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

std::span<const Tool> tools() {
  using enum ToolId;
  constexpr Gesture stroke = Gesture::stroke;
  static constexpr std::array table{
      Tool{go, "Go", 'Q', 0, Gesture::none, "", "Click the ground to go there"},
      Tool{dropper, "Eyedropper", 'I', 0, Gesture::click, "paint",
           "Click to take up a surface or an object. Alt and a click does so with any tool"},
      Tool{raise, "Raise", '1', 1, stroke, "raise", "Drag to raise the ground", "lowers"},
      Tool{lower, "Lower", '2', 1, stroke, "raise", "Drag to lower the ground", "raises"},
      Tool{smooth, "Smooth", '3', 1, stroke, "smooth", "Drag to even the ground out"},
      Tool{flatten, "Flatten", '4', 1, stroke, "height", "Drag to level the ground at the height where you start"},
      Tool{noise, "Noise", '5', 1, stroke, "raise", "Drag to roughen the ground"},
      Tool{erode, "Erode", '6', 1, stroke, "erode", "Drag to wear gullies into slopes"},
      Tool{formula, "Formula", '7', 1, stroke, "height", "Drag to give the ground the formula's heights"},
      Tool{cliff, "Cliff", 'K', 1, stroke, "cliff",
           "Drag to build one level above where you start. Shift extends that level", "digs", Layer::cliff},
      Tool{ramp, "Ramp", 'J', 1, Gesture::click, "ramp", "Click a cliff to make a way up it", "", Layer::ramp},
      Tool{paint, "Paint", '8', 2, stroke, "paint", "Drag to paint the ground"},
      Tool{water, "Water", '9', 2, stroke, "water", "Drag to make a lake, level with where you start", "dries",
           Layer::liquid},
      Tool{road, "Road", '0', 2, Gesture::span, "road", "Drag from one end to the other. The road finds its own way"},
      Tool{blight, "Blight", 'B', 2, stroke, "blight", "Drag to spread blight", "clears", Layer::blight},
      Tool{hole, "Hole", 'H', 2, stroke, "hole", "Drag to open the ground", "closes", Layer::hole},
      Tool{tint, "Tint", 'U', 2, stroke, "tint", "Drag to colour the ground", "clears", Layer::tint},
      Tool{area, "Area", 'Y', 2, stroke, "area", "Drag to give the ground a zone's id", "", Layer::area},
      Tool{select, "Select", 'V', 3, Gesture::select, "move",
           "Click an object, or drag a box round several. Drag them to move. Shift adds"},
      Tool{place, "Place", 'P', 3, Gesture::click, "place", "Click to stand one object on the ground"},
      Tool{scatter, "Scatter", 'O', 3, stroke, "scatter", "Drag to plant a wood, or strew any object", "removes"},
      Tool{region, "Region", 'M', 3, Gesture::region, "paste", "Drag a rectangle, copy it, and paste it on any map"},
  };
  return table;
}

const Tool& tool_of(ToolId id) { return *std::ranges::find(tools(), id, &Tool::id); }

bool has_step(const OpenMap& open, std::string_view verb) {
  return std::ranges::any_of(all_verbs(), [&](const Verb* known) {
    return known->name == verb && (known->game.empty() || known->game == open.game->name);
  });
}

std::vector<ToolId> tools_for(const OpenMap& open) {
  std::vector<ToolId> offered{ToolId::go};
  if (!open.map || !can_be_edited(*open.map)) return offered;
  // The game is asked, since a continent would read all its tiles to answer.
  const bool adds_objects = open.game->new_object_types != nullptr || open.game->draft != nullptr;
  for (const Tool& tool : tools()) {
    if (!has_step(open, tool.verb) || (tool.layer && !open.map->holds(*tool.layer))) continue;
    if (adds_objects || (tool.id != ToolId::place && tool.id != ToolId::scatter)) offered.push_back(tool.id);
  }
  return offered;
}

bool has_strength(ToolId id, const Map& map) {
  constexpr double texel = 0.25;  // Cells. Surfaces with sites this close are blend maps.
  if (id == ToolId::paint)
    return !map.is_mesh() && map.layer_info(Layer::surface).value_or(LayerInfo()).spacing < texel;
  return id == ToolId::tint || (id >= ToolId::raise && id <= ToolId::formula);
}

}  // namespace orogen::editor

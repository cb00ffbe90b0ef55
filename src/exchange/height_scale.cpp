#include "exchange/height_scale.h"

#include <cmath>

#include "orogen/value.h"

namespace orogen {

Path scale_path(const Path& heights) { return Path(heights) += ".scale.json"; }

std::string encode_scale(const HeightScale& scale) {
  const GridWindow& window = scale.source_window;
  Value root =
      Value::object({{"format", "orogen-height-scale"},
                     {"version", HeightScale::version},
                     {"cells", Value::array({scale.cells.width, scale.cells.height})},
                     {"black", scale.black},
                     {"white", scale.white},
                     {"cell_size", scale.cell_size},
                     {"source_cells", Value::array({scale.source_cells.width, scale.source_cells.height})},
                     {"source_window", Value::array({window.x, window.y, window.cells.width, window.cells.height})}});
  for (const auto& [key, text] :
       {std::pair("source_digest", &scale.source_digest), {"id", &scale.id}, {"sketch", &scale.sketch}}) {
    if (!text->empty()) root.set(key, *text);
  }
  return root.to_json(true) + "\n";
}

HeightScale decode_scale(std::string_view json, std::string_view name) {
  const Value root = Value::from_json(json, name);
  if (root["format"].text() != "orogen-height-scale")
    fail(ErrorCode::bad_file, "{}: \"format\" is not \"orogen-height-scale\"", name);
  const auto number = [&](std::string_view key, const Value& value, double low, double high) {
    const bool numeric = std::holds_alternative<double>(value.data()) || std::holds_alternative<int64_t>(value.data());
    if (!numeric || value.number() < low || value.number() > high)
      fail(ErrorCode::bad_file, "{}: \"{}\" needs numbers from {} to {}", name, key, low, high);
    return value.number();
  };
  const auto side = [&](std::string_view key, size_t index, int low) {
    return static_cast<int>(number(key, root[key][index], low, max_grid_side));
  };
  if (number("version", root["version"], 1, 1e9) > HeightScale::version) {
    fail(ErrorCode::unsupported, "{}: version {} was written by a later Orogen; this one reads version {}", name,
         root["version"].number(), HeightScale::version);
  }
  HeightScale scale{{side("cells", 0, 1), side("cells", 1, 1)},
                    number("black", root["black"], -1e30, 1e30),
                    number("white", root["white"], -1e30, 1e30)};
  if (!root["cell_size"].is_null()) scale.cell_size = number("cell_size", root["cell_size"], 0, 1e30);
  if (!root["source_cells"].is_null()) {
    scale.source_cells = {side("source_cells", 0, 0), side("source_cells", 1, 0)};
    scale.source_window = {side("source_window", 0, 0),
                           side("source_window", 1, 0),
                           {side("source_window", 2, 0), side("source_window", 3, 0)}};
  }
  scale.source_digest = root["source_digest"].text();
  scale.id = root["id"].text();
  scale.sketch = root["sketch"].text();
  return scale;
}

}  // namespace orogen

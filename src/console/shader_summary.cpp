#include "console/shader_summary.h"

#include <fmt/format.h>

#include "core/text.h"

namespace orogen {
namespace {

std::string place_of_definition(const Value& definition) {
  return fmt::format("{}:{} in {}", definition["file"].text(), definition["line"].to_json(),
                     definition["archive"].text());
}

}  // namespace

std::string shader_summary(const Value& info) {
  std::string text;
  if (info["text"].is_null()) {
    text = fmt::format("{} has no script, and is drawn {}\n", info["name"].text(),
                       info["stand_in"] == Value(true) ? "as a stand-in" : "as its image under the map's light");
  } else {
    text = fmt::format("// {}\n", place_of_definition(info));
    for (const std::string_view line : split_lines(info["text"].text())) text.append(line).push_back('\n');
    const size_t stages = info["stages"].items().size();
    text += fmt::format("\n{} stage{}, cull {}", stages, stages == 1 ? "" : "s", info["cull"].text());
    if (!info["liquid"].is_null()) text += fmt::format(", {}", info["liquid"].text());
    if (info["stand_in"] == Value(true)) text += ", drawn as a stand-in";
    text += '\n';
  }
  for (const Value& loser : info["losers"].items())
    text += fmt::format("It wins over {}\n", place_of_definition(loser));
  return text;
}

}  // namespace orogen

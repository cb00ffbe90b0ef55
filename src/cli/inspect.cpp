// The commands that ask questions about maps.
#include "cli/handlers.h"
#include "core/fail.h"
#include "core/text.h"
#include "orogen/world.h"

namespace orogen::cli {
namespace {

World open_world(const Arguments& arguments, size_t operand, Report& report) {
  return World::open(arguments.operands[operand], arguments.open_options(), report);
}

std::string place_text(const Finding& finding) {
  std::string place = finding.file.empty() ? "" : " " + finding.file;
  if (finding.position) place += fmt::format(" at {:.6g}", fmt::join(*finding.position, ","));
  return place;
}

}  // namespace

Outcome run_info(const Arguments& arguments, Report& report) {
  const MapInfo info = open_world(arguments, 0, report).info(report);
  const Value bounds =
      Value::object({{"min", Value::array_of(info.bounds.min)}, {"max", Value::array_of(info.bounds.max)}});
  return {Value::object({{"game", info.game}, {"bounds", bounds}, {"details", info.details}})};
}

Outcome run_probe(const Arguments& arguments, Report& report) {
  std::vector<std::vector<double>> places;
  for (const std::string& text : arguments.all("--at"))
    places.push_back(parse_numbers("--at", text, 2, 3, "X,Y or X,Y,Z"));
  if (places.empty()) fail(ErrorCode::bad_argument, "--at X,Y is needed");
  const World world = open_world(arguments, 0, report);
  Value points = Value::array();
  std::string text;
  for (const std::vector<double>& at : places) {
    const Probe probe = world.probe(at[0], at[1], at.size() > 2 ? std::optional(at[2]) : std::nullopt, report);
    text += fmt::format("{},{}: ", at[0], at[1]);
    text += probe.height ? fmt::format("height {} on {}", *probe.height, printable(probe.surface))
            : probe.hole ? "a hole"
                         : "no ground";
    Value liquid;
    if (probe.liquid) {
      liquid = Value::object({{"kind", to_string(probe.liquid->kind)}, {"height", probe.liquid->height}});
      text += fmt::format(", under {} at {}", to_string(probe.liquid->kind), probe.liquid->height);
    }
    text += "\n";
    points.push(Value::object({{"x", at[0]},
                               {"y", at[1]},
                               {"height", probe.height},
                               {"surface", probe.surface.empty() ? Value() : Value(probe.surface)},
                               {"hole", probe.hole},
                               {"liquid", liquid}}));
  }
  return {Value::object({{"points", points}}), text};
}

Outcome run_check(const Arguments& arguments, Report& report) {
  Value findings = Value::array();
  std::string text;
  std::array<int, 3> counts{};
  for (const Finding& finding : open_world(arguments, 0, report).check(report)) {
    Value entry = Value::object({{"severity", to_string(finding.severity)},
                                 {"code", finding.code},
                                 {"message", finding.message},
                                 {"fix", finding.fix}});
    if (!finding.file.empty()) entry.set("file", finding.file);
    if (finding.position) entry.set("position", Value::array_of(*finding.position));
    findings.push(std::move(entry));
    text += fmt::format("{} [{}]{}: {}\n  fix: {}\n", to_string(finding.severity), finding.code, place_text(finding),
                        finding.message, finding.fix);
    ++counts[static_cast<size_t>(finding.severity)];
  }
  text += fmt::format("errors: {}, warnings: {}, notes: {}\n", counts[0], counts[1], counts[2]);
  return {Value::object({{"findings", findings}}), printable(text), counts[0] > 0 ? 1 : 0};
}

}  // namespace orogen::cli

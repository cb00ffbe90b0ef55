// The commands that ask questions about maps.
#include "cli/handlers.h"
#include "core/fail.h"
#include "core/files.h"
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

// Adds them to the result, and returns them as a table.
std::string report_starts(std::span<const StartMeasures> starts, Value& result) {
  if (starts.empty()) return "";
  const auto tenths = [](std::optional<double> cells) { return cells ? Value(std::round(*cells * 10) / 10) : Value(); };
  const auto column = [](std::optional<double> cells) { return cells ? fmt::format("{:.1f}", *cells) : "-"; };
  Value list = Value::array();
  std::string text = "player   mine  trees  buildable  expansion  rival\n";
  for (const StartMeasures& start : starts) {
    list.push(Value::object({{"position", Value::array_of(start.position)},
                             {"player", start.player},
                             {"mine", tenths(start.mine)},
                             {"trees", start.trees},
                             {"buildable", start.buildable},
                             {"expansion", tenths(start.expansion)},
                             {"rival", tenths(start.rival)}}));
    text += fmt::format("{:>6}{:>7}{:>7}{:>11.0f}{:>11}{:>7}\n", int64_t{start.player} + 1, column(start.mine),
                        start.trees, start.buildable, column(start.expansion), column(start.rival));
  }
  result.set("starts", std::move(list));
  return text;
}

Value bounds_value(const Bounds& bounds) {
  return Value::object({{"min", Value::array_of(bounds.min)}, {"max", Value::array_of(bounds.max)}});
}

std::string bounds_text(const Bounds& bounds) {
  if (bounds.min == bounds.max) return fmt::format(" at {:.6g},{:.6g}", bounds.min[0], bounds.min[1]);
  return fmt::format(" in {:.6g},{:.6g},{:.6g},{:.6g}", bounds.min[0], bounds.min[1], bounds.max[0], bounds.max[1]);
}

Outcome run_info(const Arguments& arguments, Report& report) {
  const MapInfo info = open_world(arguments, 0, report).info(report);
  return {Value::object({{"game", info.game}, {"bounds", bounds_value(info.bounds)}, {"details", info.details}})};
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
    if (probe.height && probe.walkable == false) text += ", not walkable";
    if (!probe.area.empty()) text += ", in " + printable_name(probe.area);
    text += "\n";
    points.push(Value::object({{"x", at[0]},
                               {"y", at[1]},
                               {"height", probe.height},
                               {"surface", probe.surface.empty() ? Value() : Value(probe.surface)},
                               {"hole", probe.hole},
                               {"liquid", liquid},
                               {"walkable", probe.walkable},
                               {"level", probe.level},
                               {"area", probe.area.empty() ? Value() : Value(probe.area)}}));
  }
  return {Value::object({{"points", points}}), text};
}

Outcome run_objects(const Arguments& arguments, Report& report) {
  Value objects = Value::array();
  std::string text;
  for (const MapObject& object : open_world(arguments, 0, report).objects(report)) {
    objects.push(Value::object({{"id", object.id},
                                {"kind", to_string(object.kind)},
                                {"name", object.name},
                                {"position", Value::array_of(object.position)},
                                {"yaw", object.yaw},
                                {"scale", object.scale},
                                {"bounds", object.bounds ? bounds_value(*object.bounds) : Value()}}));
    text += fmt::format("{}: {} {} at {:.6g}, yaw {:.4g}, scale {:.4g}\n", printable_name(object.id),
                        to_string(object.kind), printable_name(object.name), fmt::join(object.position, ","),
                        object.yaw, object.scale);
  }
  return {Value::object({{"objects", std::move(objects)}}), text.empty() ? "no objects\n" : text};
}

Outcome run_check(const Arguments& arguments, Report& report) {
  Value findings = Value::array();
  std::string text;
  std::array<int, 3> counts{};
  const World world = open_world(arguments, 0, report);
  for (const Finding& finding : world.check(report)) {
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
  Value result = Value::object({{"findings", findings}});
  text += report_starts(world.starts(report), result);
  text += fmt::format("errors: {}, warnings: {}, notes: {}\n", counts[0], counts[1], counts[2]);
  return {result, printable(text), counts[0] > 0 ? 1 : 0};
}

Outcome run_diff(const Arguments& arguments, Report& report) {
  const std::optional<std::string> out = arguments.text("--output");
  if (out && extension_of(*out) != ".png") fail(ErrorCode::bad_argument, "{}: the picture must end in .png", *out);
  const World before = open_world(arguments, 0, report);
  const World after = open_world(arguments, 1, report);
  Value changes = Value::array();
  std::string text;
  for (const Change& change : before.diff(after, report)) {
    Value entry = Value::object({{"kind", change.kind}, {"message", change.message}, {"count", change.count}});
    text += fmt::format("{}: {}", change.kind, change.message);
    if (const std::optional<Bounds>& where = change.where) {
      entry.set("bounds", bounds_value(*where));
      text += bounds_text(*where);
    }
    text += "\n";
    changes.push(std::move(entry));
  }
  if (out) before.render_diff(after, arguments.render_options(), report).save(*out);
  const bool same = text.empty();
  return {Value::object({{"same", same}, {"changes", changes}}), same ? "no changes\n" : printable(text), same ? 0 : 1};
}

}  // namespace orogen::cli

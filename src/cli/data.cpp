// The commands that look into game data: shader scripts and archives.
#include "cli/handlers.h"
#include "console/shader_summary.h"
#include "core/output.h"
#include "core/text.h"
#include "orogen/archives.h"
#include "orogen/shaders.h"
#include "world/open_map.h"

namespace orogen::cli {
namespace {

ShaderLibrary open_shaders(const Arguments& arguments, Report& report) {
  const OpenOptions options = arguments.open_options();
  if (options.data.empty())
    fail(ErrorCode::bad_argument, "shader scripts come from the game data; name it with --data");
  return ShaderLibrary::open(options, report);
}

}  // namespace

Outcome run_shader_count(const Arguments& arguments, Report& report) {
  return {open_shaders(arguments, report).count()};
}

Outcome run_shader_list(const Arguments& arguments, Report& report) {
  const auto names = open_shaders(arguments, report).list(arguments.operands.empty() ? "" : arguments.operands[0]);
  std::string text;
  for (const std::string& name : names) text += printable_name(name) + "\n";
  return {Value::object({{"names", Value::array_of(names)}}), text};
}

Outcome run_shader_info(const Arguments& arguments, Report& report) {
  const Value info = open_shaders(arguments, report).info(arguments.operands[0], report);
  return {info, shader_summary(info)};
}

Outcome run_shader_resolve(const Arguments& arguments, Report& report) {
  return {open_shaders(arguments, report).resolve(arguments.operands[0], report)};
}

Outcome run_shader_deps(const Arguments& arguments, Report& report) {
  return {open_shaders(arguments, report).deps(arguments.operands[0], report)};
}

Outcome run_archive_list(const Arguments& arguments, Report& /*report*/) {
  const Value list = list_archive(arguments.operands[0]);
  std::string text;
  for (const Value& member : list["members"].items())
    text += fmt::format("{:>10}  {}\n", member["size"].to_json(), printable_name(member["name"].text()));
  return {list, text};
}

Outcome run_archive_cat(const Arguments& arguments, Report& /*report*/) {
  const Bytes bytes = read_member(arguments.operands[0], arguments.operands[1]);
  Outcome outcome{Value::object({{"member", arguments.operands[1]}, {"size", bytes.size()}}), ""};
  if (const auto out = arguments.text("--output")) {
    std::vector<Path> holders;  // The path may lead through nested archives.
    for (Path path = arguments.operands[0]; path.has_relative_path(); path = path.parent_path())
      holders.push_back(path);
    refuse_to_overwrite(holders, *out);
    write_file(*out, bytes);
  } else if (arguments.has("--json")) {
    outcome.json.set("text", as_text(bytes));
  } else {
    outcome.text = as_text(bytes);
  }
  return outcome;
}

Outcome run_archive_find(const Arguments& arguments, Report& report) {
  return {find_in_data(arguments.operands[0], arguments.open_options(), report)};
}

Outcome run_archive_pack(const Arguments& arguments, Report& report) {
  const std::optional<std::string> base = arguments.text("--into");
  const bool in_place = arguments.has("--in-place");
  if (in_place == arguments.has("--output")) fail(ErrorCode::bad_argument, "give either -o OUT or --in-place");
  if (in_place && !base) fail(ErrorCode::bad_argument, "--in-place changes the archive that --into names");
  const Path out = in_place ? *base : arguments.required("--output");
  if (base && !in_place) refuse_to_overwrite(std::array{Path(*base)}, out);
  const Value result = pack_archive(arguments.operands[0], base, out, arguments.open_options(), report);
  return {result,
          printable(fmt::format("Wrote {}: {} files packed\n", out.string(), result["members"].items().size()))};
}

}  // namespace orogen::cli

// The commands that draw.
#include <future>

#include "api/access.h"
#include "cli/handlers.h"
#include "console/console.h"
#include "console/surface_report.h"
#include "core/output.h"
#include "core/text.h"
#include "image/png.h"
#include "platform/process.h"
#include "render/context.h"
#include "render/noise_textures.h"

namespace orogen::cli {
namespace {

// `pattern` with its %d or %04d filled in, if it has one.
std::optional<std::string> numbered(const std::string& pattern, int number) {
  for (size_t at = pattern.find('%'); at != std::string::npos; at = pattern.find('%', at + 1)) {
    const size_t end = pattern.find_first_not_of("0123456789", at + 1);
    if (end == std::string::npos || pattern[end] != 'd' || end - at > 3) continue;
    const int64_t width = parse_integer(pattern.substr(at + 1, end - at - 1)).value_or(0);
    return fmt::format("{}{:0{}}{}", pattern.substr(0, at), number, width, pattern.substr(end + 1));
  }
  return std::nullopt;
}

}  // namespace

Outcome run_render(const Arguments& arguments, Report& report) {
  const std::string out = arguments.required("--output");
  if (extension_of(out) != ".png")
    fail(ErrorCode::bad_argument, "{}: pictures are PNG, so the name must end in .png", out);
  const RenderOptions options = arguments.render_options();
  Settings settings;
  for (const std::string& setting : options.settings) apply_setting(settings, setting, report);

  platform::prefer_large_pages();
  // The driver starts, and the waves are made, while the map is read.
  auto loading = std::async(std::launch::async, [&] {
    History history(World::open(arguments.operands[0], arguments.open_options(), report), arguments.seed());
    history.run(arguments.scripts(), report);
    SceneRef scene = WorldAccess::open(history.world()).map->scene(report);
    return std::pair(std::move(history), std::move(scene));
  });
  const HeadlessContext context;
  MapView view(report);
  if (settings.render.water.enabled) wave_texture();
  const auto [history, scene] = loading.get();
  view.settings = settings;
  view.size = {options.width, options.height};
  view.seconds = options.time;
  view.show(WorldAccess::open(history.world()), scene);
  view.aim(options.view);

  Value results = Value::array();
  std::string text;
  Console console(view, arguments.open_options());
  console.direct_editing.adopt(history);
  for (const std::string& line : arguments.all("--exec")) {
    console.execute(line, [&](const ConsoleResult& result) {
      results.push(Value::object({{"command", result.command}, {"result", result.value}}));
      text += result.text;
    });
  }
  const double start = view.seconds;
  for (int frame = 0; frame < options.frames; ++frame) {
    view.seconds = start + frame / 60.0;
    if (const auto path = numbered(out, frame); path || frame + 1 == options.frames) {
      write_file(path.value_or(out), encode_png(view.picture(), false));
    } else {
      view.draw_unseen();
    }
    report.progress("Drawing frames", (frame + 1.0) / options.frames);
  }
  if (view.settings.stats) text += view.statistics().to_text();
  return {Value::object({{"output", out},
                         {"size", Value::array({options.width, options.height})},
                         {"camera", describe(view.camera)},
                         {"renderer", view.renderer().device()},
                         {"stats", view.statistics()},
                         {"console", results}}),
          text};
}

Outcome run_view(const Arguments& arguments, Report& /*report*/) {
  const Path program = executable_path().parent_path() / "orogen-view";
  std::vector<std::string> words = arguments.words;
  words.erase(std::ranges::find(words, "view"));
  const std::error_code error = platform::become_program(program, std::move(words));
  fail(ErrorCode::not_found, "{}: the viewer cannot be started: {}", program.string(), error.message());
}

}  // namespace orogen::cli

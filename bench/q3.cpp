// Quake 3 beside ioquake3's opengl1 renderer, offline, at the same cameras: pixels, time and memory.
#include <numeric>

#include "core/output.h"
#include "core/text.h"
#include "harness.h"
#include "image/decode.h"
#include "orogen/value.h"

namespace orogen::bench {
namespace {

constexpr int timed_frames = 40;
constexpr std::string_view largest_map = "oacmpctf3";

constexpr std::string_view engine_settings =
    "net_enabled 0;cl_motd 0;com_basegame baseoa;sv_pure 0;vm_cgame 0;vm_game 0;vm_ui 0;com_hunkMegs 256;cl_renderer "
    "opengl1;"
    "r_fullscreen 0;r_mode -1;r_customwidth 1280;r_customheight 720";
constexpr std::string_view picture_settings =
    "r_picmip 0;r_textureMode GL_LINEAR_MIPMAP_LINEAR;r_ext_texture_filter_anisotropic 0;r_ext_compressed_textures 0;"
    "r_texturebits 32;r_colorbits 24;r_depthbits 24;r_ignorehwgamma 1;r_overBrightBits 0;r_dynamiclight 0;r_flares 0;"
    "r_subdivisions 1;r_lodCurveError 1000000;r_swapInterval 0;r_finish 1;com_maxfps 0;com_maxfpsUnfocused 0;"
    "con_notifytime -1;com_introplayed 1;s_initsound 0;bot_enable 0";

// At a map's first spawn, facing its middle.
struct QuakeView {
  std::string map;
  Vec3 eye;
  float yaw;
};

QuakeView first_spawn(const std::string& map) {
  const Value info = Value::from_json(run_orogen({"info", map, "--data", openarena(), "--json"}).output, map);
  const auto point = [](const Value& list) { return Vec3(list[0].number(), list[1].number(), list[2].number()); };
  const Vec3 eye = point(info["details"]["spawns"][0]) + Vec3(1, 1, 27);
  const Vec3 to_middle = (point(info["bounds"]["min"]) + point(info["bounds"]["max"])) / 2.0F - eye;
  return {map, eye, std::round(glm::degrees(std::atan2(to_middle.y, to_middle.x)))};
}

Path engine_file(std::string_view package, std::string_view ending) {
  const std::string listing = run_command({"dpkg", "-L", std::string(package)}).output;
  for (const std::string_view line : split_lines(listing)) {
    if (line.ends_with(ending)) return line;
  }
  return {};
}

Path engine_shot() { return scratch() / "q3/baseoa/screenshots/view.tga"; }

// The X server's start and its share of the work are left out.
Cost run_engine(const QuakeView& view, int more_frames) {
  const Path home = scratch() / "q3";
  std::filesystem::remove_all(home);
  std::string settings;
  for (const std::string_view setting : split(picture_settings, ';')) settings += fmt::format("set {}\n", setting);
  write_file(home / "baseoa/autoexec.cfg", settings);
  std::filesystem::copy(executable_path().parent_path() / "q3_client", home / "baseoa");
  std::vector<std::string> words{"xvfb-run",
                                 "-a",
                                 "-s",
                                 "-screen 0 1920x1200x24",
                                 "env",
                                 "HOME=" + home.string(),
                                 "MESA_SHADER_CACHE_DIR=" + scratch().string(),
                                 fmt::format("OROGEN_Q3_MAP=maps/{}.bsp", view.map),
                                 "OROGEN_Q3_SHOT=" + engine_shot().string(),
                                 fmt::format("OROGEN_Q3_VIEW={} {} {} {} 1280 720 3370 {}", view.eye.x, view.eye.y,
                                             view.eye.z, view.yaw, more_frames),
                                 "timeout",
                                 "120",
                                 "time",
                                 "--format=%e %U %S %M",
                                 "--output=" + (home / "cost").string(),
                                 engine_file("ioquake3", "/ioquake3/ioquake3"),
                                 "+set",
                                 "fs_homepath",
                                 home,
                                 "+set",
                                 "fs_basepath",
                                 engine_file("openarena", "/baseoa").parent_path()};
  for (const std::string_view setting : split(engine_settings, ';')) {
    words.emplace_back("+set");
    for (const std::string_view word : split_words(setting)) words.emplace_back(word);
  }
  words.insert(words.end(), {"+devmap", view.map});
  run_command(words);
  const std::string cost = read_text_file(home / "cost");
  const auto field = [&](size_t index) { return parse_number(split_words(cost).at(index)).value_or(0); };
  return {field(0), field(1) + field(2), field(3) / 1024};
}

Cost run_ours(const QuakeView& view, int more_frames) {
  return run_orogen({"render",   view.map,
                     "--data",   openarena(),
                     "--eye",    fmt::format("{},{},{}", view.eye.x, view.eye.y, view.eye.z),
                     "--yaw",    fmt::format("{}", view.yaw),
                     "--pitch",  "0",
                     "--fov",    "90",
                     "--time",   "3.37",
                     "--set",    "r_water=0",
                     "--set",    "r_drawentities=0",
                     "--frames", std::to_string(1 + more_frames),
                     "-o",       scratch() / "view.png"});
}

double mean_difference(const Path& one, const Path& other) {
  const Image a = decode_image(read_file(one), one.string());
  const Image b = decode_image(read_file(other), other.string());
  double sum = 0;
  for (size_t i = 0; i < a.pixels.size(); ++i)
    sum += glm::dot(glm::abs(Vec3(a.pixels[i]) - Vec3(b.pixels.at(i))), Vec3(1));
  return sum / (3.0 * static_cast<double>(a.pixels.size()));
}

void run_quake() {
  if (openarena().empty() || engine_file("ioquake3", "/ioquake3/ioquake3").empty()) {
    return skipped("Quake 3 beside ioquake3", "install the openarena and openarena-oacmp1 packages");
  }
  std::vector<double> errors, frames, starts, checks;
  for (const std::string_view map : {std::string_view("q3dm6ish"),
                                     {"oa_dm4"},
                                     {"islanddm"},
                                     {"hydronex2"},
                                     {"oa_koth2"},
                                     {"wrackdm17"},
                                     largest_map}) {
    const QuakeView view = first_spawn(std::string(map));
    // The first run of each fills the file cache and the driver's cache of shaders.
    run_engine(view, 0);
    run_ours(view, 0);
    errors.push_back(mean_difference(engine_shot(), scratch() / "view.png"));
    const Cost theirs = run_engine(view, 0);
    const Cost ours = run_ours(view, 0);
    starts.push_back(ours.wall_seconds / theirs.wall_seconds);
    frames.push_back((run_ours(view, timed_frames).cpu_seconds - ours.cpu_seconds) /
                     (run_engine(view, timed_frames).cpu_seconds - theirs.cpu_seconds));
    checks.push_back(run_orogen({"check", view.map, "--data", openarena()}).wall_seconds / ours.wall_seconds);
    if (map == largest_map)
      at_most("peak memory on the largest OpenArena map", ours.peak_mib / theirs.peak_mib, 1, "x ioquake3");
  }
  at_most("mean difference from ioquake3's pixels",
          std::accumulate(errors.begin(), errors.end(), 0.0) / std::ssize(errors), 2, "of 255");
  at_most("the same, in the worst view", std::ranges::max(errors), 4, "of 255");
  at_most("CPU time a frame, 1280x720", geometric_mean(frames), 0.8, "x ioquake3");
  at_most("process start to first picture on disk", geometric_mean(starts), 0.6, "x ioquake3");
  at_most("check", geometric_mean(checks), 1, "x first picture");
}

const Registration quake_benchmark("q3", run_quake);

}  // namespace

std::optional<double> ioquake3_first_picture() {
  if (openarena().empty() || engine_file("ioquake3", "/ioquake3/ioquake3").empty()) return std::nullopt;
  std::vector<double> seconds;
  for (const char* map : {"q3dm6ish", "oa_dm4", "islanddm"}) {
    const QuakeView view = first_spawn(map);
    run_engine(view, 0);
    seconds.push_back(run_engine(view, 0).wall_seconds);
  }
  return geometric_mean(seconds);
}

}  // namespace orogen::bench

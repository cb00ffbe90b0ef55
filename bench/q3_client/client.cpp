// Stands in for ioquake3's client game module, so that the unchanged engine draws the world from an exact camera and
// clock. OROGEN_Q3_VIEW holds "x y z yaw width height milliseconds frames". Once its screenshot is on disk the engine
// draws that many more frames, and ends.
#include <unistd.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <numbers>
#include <sstream>

namespace {

enum Service : intptr_t { send_command = 14, load_world = 36, clear_scene = 40, render_scene = 44 };
enum Event { start = 0, draw_frame = 3 };

// The engine's refdef_t.
struct View {
  std::array<int, 4> rectangle{};
  std::array<float, 2> fields_of_view{90, 0};
  std::array<float, 3> eye{};
  std::array<float, 9> axes{};
  int milliseconds = 0;
  std::array<char, 292> flags_areas_and_text{};
};

using Engine = intptr_t (*)(intptr_t, ...);
Engine engine = nullptr;
View view;
int frames_left = 0;
bool asked_for_screenshot = false;

const char* setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

void begin() {
  constexpr float degree = std::numbers::pi_v<float> / 180;
  float yaw = 0;
  std::istringstream(setting("OROGEN_Q3_VIEW")) >> view.eye[0] >> view.eye[1] >> view.eye[2] >> yaw >>
      view.rectangle[2] >> view.rectangle[3] >> view.milliseconds >> frames_left;
  const float sine = std::sin(yaw * degree);
  const float cosine = std::cos(yaw * degree);
  view.axes = {cosine, sine, 0, -sine, cosine, 0, 0, 0, 1};
  view.fields_of_view[1] =
      2 * std::atan2(static_cast<float>(view.rectangle[3]), static_cast<float>(view.rectangle[2])) / degree;
  engine(load_world, setting("OROGEN_Q3_MAP"));
}

void draw() {
  if (access(setting("OROGEN_Q3_SHOT"), F_OK) == 0 && frames_left-- == 0) _exit(0);
  engine(clear_scene);
  engine(render_scene, &view);
  // The engine writes its loading message over the first frames.
  if (!asked_for_screenshot) engine(send_command, "wait 4; screenshot view\n");
  asked_for_screenshot = true;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the engine looks for these names.
extern "C" void dllEntry(Engine services) { engine = services; }

extern "C" intptr_t vmMain(int event) {
  if (event == start) begin();
  if (event == draw_frame) draw();
  return 0;
}
// NOLINTEND(readability-identifier-naming)

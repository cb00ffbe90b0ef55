// The real window on a virtual display of its own, driven through xdotool.
#pragma once

#include <csignal>

#include "support/process.h"
#include "support/support.h"
#include "viewer/viewer.h"

namespace orogen::viewer {

class VirtualDisplay {
 public:
  VirtualDisplay()
      : pipe_(popen("echo $$; exec Xvfb -displayfd 1 -screen 0 900x600x24 -nolisten tcp -noreset 2>/dev/null", "r")) {
    const auto next_line = [&] {
      std::array<char, 32> line{};
      if (pipe_ == nullptr || std::fgets(line.data(), line.size(), pipe_) == nullptr)
        throw std::runtime_error("Xvfb did not start");
      return std::stoi(line.data());
    };
    process_ = next_line();
    setenv("DISPLAY", fmt::format(":{}", next_line()).c_str(), 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
  }
  VirtualDisplay(const VirtualDisplay&) = delete;
  VirtualDisplay& operator=(const VirtualDisplay&) = delete;
  ~VirtualDisplay() {
    kill(process_, SIGTERM);
    pclose(pipe_);
  }

 private:
  std::FILE* pipe_;
  pid_t process_ = 0;
};

class InWindow : public testing::Test {
 protected:
  void open(const Path& map = {}, std::vector<std::string> settings = {}) {
    viewer.reset();
    settings.insert(settings.begin(), {"r_animate=0", "r_shadow_size=0", "r_scale=0.25", "ui_scale=1"});
    viewer = std::make_unique<Viewer>(Launch{.map = map,
                                             .picture = {.width = 900, .height = 600, .settings = settings},
                                             .preferences = folder / "settings.json"});
    running = true;
    settle();
    xdotool("mousemove 450 400 search --name Orogen windowfocus --sync");
  }

  // Steps until the condition holds; a minute is far more than any step needs.
  bool step_until(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (running && !condition() && std::chrono::steady_clock::now() < deadline)
      running = viewer->step(std::chrono::milliseconds(5));
    return condition();
  }
  void settle() {
    for (int quiet = 0; quiet < 4 && running; ++quiet) {
      running = viewer->step(std::chrono::milliseconds(10));
      if (viewer->is_settled()) continue;
      quiet = 0;
      ASSERT_TRUE(step_until([&] { return !running || viewer->is_settled(); }));
    }
  }
  static void send(const std::string& arguments) {
    ASSERT_EQ(test::run_shell("xdotool " + arguments).status, 0) << arguments;
  }
  void xdotool(const std::string& arguments) {
    send(arguments);
    settle();
  }
  void key(const std::string& keys) { xdotool("key " + keys); }
  // Replaces the text of the field that has the keyboard, and presses Enter.
  void enter(const std::string& text) {
    key("ctrl+a");
    xdotool(fmt::format("type --delay 1 -- '{}'", text));
    key("Return");
  }
  void evaluate(const std::string& formula) {
    key("Return");
    enter(formula);
    key("Escape");
  }
  void drop(const Path& path) {
    SDL_Event event{};
    event.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path.c_str())};
    SDL_PushEvent(&event);
    settle();
  }

  [[nodiscard]] Desk& desk() const { return viewer->desk; }
  [[nodiscard]] Workbench& work() const { return desk().workbench; }
  [[nodiscard]] Camera& camera() const { return desk().view.camera; }
  [[nodiscard]] RenderSettings& render() const { return desk().view.settings.render; }
  [[nodiscard]] std::string log() const {
    std::string text;
    for (const LogLine& line : desk().log.lines()) text += line.text + "\n";
    return text;
  }

  test::ScratchFolder folder;
  VirtualDisplay display;
  std::unique_ptr<Viewer> viewer;
  Report report;
  bool running = true;
};

}  // namespace orogen::viewer

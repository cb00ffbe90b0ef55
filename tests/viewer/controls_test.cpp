#include "orogen/world.h"
#include "viewer/window_fixture.h"

namespace orogen::viewer {
namespace {

using test::HasSubstr;

TEST_F(InWindow, KeysAndMouseMoveTheCamera) {
  open();
  const Camera start = camera();
  const auto motion_of = [&](const std::string& keys) {
    key("ctrl+shift+c");
    EXPECT_EQ(camera(), start);
    key(keys);
    return camera().eye - start.eye;
  };
  for (const auto& [name, way] :
       {std::pair("w", start.forward()), {"s", -start.forward()}, {"a", start.left()}, {"d", -start.left()}})
    EXPECT_GT(glm::dot(normalize_or(motion_of(name), Vec3(0)), way), 0.99F) << name;

  // The speed is the distance over the time that the viewer counted, which its clock shows.
  desk().view.settings.animate = true;
  desk().view.settings.fly_speed = 0.05F;
  const auto speed_with = [&](const std::string& keys) {
    const Vec3 before = camera().eye;
    send("keydown " + keys);
    EXPECT_TRUE(step_until([&] { return camera().eye != before; }));
    const std::pair from(camera().eye, desk().view.seconds);
    step_until([&] { return desk().view.seconds > from.second + 0.1; });
    const double speed = glm::distance(camera().eye, from.first) / (desk().view.seconds - from.second);
    desk().view.settings.animate = false;
    xdotool("keyup " + keys);
    desk().view.settings.animate = true;
    return speed;
  };
  EXPECT_NEAR(speed_with("shift+a") / speed_with("a"), 0.35, 0.05);
  desk().view.settings.animate = false;

  key("ctrl+shift+c");
  xdotool("mousemove_relative 30 0");
  EXPECT_EQ(camera(), start);
  for (const char* action : {"mousedown 3", "mousemove_relative 1 1", "mousemove_relative 40 20", "mouseup 3"})
    xdotool(action);
  EXPECT_LT(camera().yaw, start.yaw - 2);
  EXPECT_GT(camera().pitch, start.pitch + 1);

  key("ctrl+shift+c");
  xdotool("mousemove 450 330");
  ASSERT_TRUE(desk().pointed);
  const Vec3 ground = desk().pointed->position;
  xdotool("click 1");
  EXPECT_LT(glm::distance(Vec2(camera().eye), Vec2(ground)), 0.1F);
  EXPECT_GT(camera().eye.z, ground.z);
}

TEST_F(InWindow, KeysResizeThePlaneAndWorkTheLight) {
  open();
  const GridSize cells = work().cells();
  key("bracketright bracketright bracketleft");
  EXPECT_EQ(work().cells(), (GridSize{cells.width + 8, cells.height}));
  key("shift+bracketleft shift+bracketleft shift+bracketright");
  EXPECT_EQ(work().cells(), (GridSize{cells.width + 8, cells.height - 8}));

  key("g l");
  EXPECT_TRUE(render().grid);
  EXPECT_FALSE(render().lighting);
  key("Right Up");
  EXPECT_GT(std::min(render().sun_yaw, render().sun_pitch), 0);
  key("shift+l");
  EXPECT_EQ(Vec2(render().sun_yaw, render().sun_pitch), Vec2(0));
  EXPECT_FALSE(render().lighting);
  key("Left Down");
  EXPECT_LT(std::max(render().sun_yaw, render().sun_pitch), 0);

  key("F11");
  EXPECT_TRUE(desk().window.is_full_screen());
  key("F11");
  EXPECT_FALSE(desk().window.is_full_screen());
}

TEST_F(InWindow, TypingNeverMovesTheCameraAndABadFormulaKeepsTheLand) {
  open();
  const Camera start = camera();
  key("Return");
  enter("3 + 2*xt");
  EXPECT_EQ(work().height_range(), Vec2(1, 5));
  enter("wasd + glft");
  EXPECT_THAT(work().formula_error, HasSubstr("^"));
  EXPECT_EQ(work().height_range(), Vec2(1, 5));
  EXPECT_EQ(camera(), start);
  EXPECT_FALSE(render().grid);
  key("Up Down Up Return");
  EXPECT_EQ(desk().formula, "3 + 2*xt");
}

TEST_F(InWindow, EscapeClosesAPanelThenAsksAboutUnsavedWorkThenQuits) {
  open();
  key("F1");
  EXPECT_TRUE(desk().is_open(Panel::keys));
  key("Escape");
  EXPECT_TRUE(desk().panels.empty());
  evaluate("xt");
  key("Escape");
  ASSERT_TRUE(running && desk().guarded_action);
  key("Escape");
  ASSERT_TRUE(running && !desk().guarded_action);
  key("Escape");
  key("d");
  EXPECT_FALSE(running);
  open();
  key("Escape");
  EXPECT_FALSE(running);
}

TEST_F(InWindow, TheConsoleCompletesRemembersAndReports) {
  open();
  key("grave");
  xdotool("type --delay 1 r_water_q");
  key("Tab 9 Return");
  EXPECT_EQ(render().water.quality, 3);
  EXPECT_THAT(log(), HasSubstr("runs from 1 to 3"));
  render().water.quality = 1;
  key("Up Return");
  EXPECT_EQ(render().water.quality, 3);
  enter("camra move 1 2");
  EXPECT_THAT(log(), HasSubstr("no command or variable"));
  enter("shader aim 1; shader surface");
  EXPECT_EQ(desk().aimed, "ground");
  const std::unique_ptr<char, void (*)(void*)> clipboard(SDL_GetClipboardText(), SDL_free);
  EXPECT_THAT(clipboard.get(), HasSubstr("RENDERER_SURFACE_REPORT"));
  key("grave");
  EXPECT_FALSE(desk().is_open(Panel::console));
}

TEST_F(InWindow, WalkingKeepsTheEyeOverTheGroundAndSwimsInDeepWater) {
  generate("3*xt", folder / "shore.pk3", {.cells = GridSize{16, 16}, .sea_level = 0}, report);
  open(folder / "shore.pk3");
  const Vec3 spawn = camera().eye;
  key("n n");
  EXPECT_NE(camera().eye, spawn);
  camera() = {.eye = {300, 0, 400}, .yaw = 180};
  key("f");
  EXPECT_NEAR(camera().eye.z - desk().view.probe_below(camera().eye).height.value(), 50, 0.1);
  send("keydown w");
  EXPECT_TRUE(step_until([&] { return camera().eye.x < -300; }));
  xdotool("keyup w");
  EXPECT_TRUE(desk().navigator.is_swimming());
  EXPECT_NEAR(camera().eye.z, 0, 12);
  EXPECT_GT(desk().view.water().accepted(), 1);
  key("t");
  EXPECT_GT(camera().ortho_width, 0);
}

SDL_Event key_event(uint32_t type, SDL_Scancode place, SDL_Keycode code, uint8_t repeat = 0, uint16_t modifiers = 0) {
  SDL_Event event{};
  event.key = {.type = type, .repeat = repeat, .keysym = {place, code, modifiers}};
  return event;
}

TEST_F(InWindow, RepeatsOfAKeyDoNotOutlastItsRelease) {
  open();
  std::vector events(300, key_event(SDL_KEYDOWN, SDL_SCANCODE_W, SDLK_w, 1));
  events.front().key.repeat = 0;
  events.back() = key_event(SDL_KEYUP, SDL_SCANCODE_W, SDLK_w);
  for (SDL_Event& event : events) SDL_PushEvent(&event);
  const Camera start = camera();
  viewer->step(std::chrono::milliseconds(0));
  const Camera after_one_frame = camera();
  settle();
  EXPECT_NE(after_one_frame, start);
  EXPECT_EQ(camera(), after_one_frame);
}

TEST_F(InWindow, ShortcutsWorkOnARussianKeyboard) {
  open();
  const auto tap = [&](SDL_Scancode place, SDL_Keycode code, uint16_t modifiers = 0) {
    for (SDL_Event event : {key_event(SDL_KEYDOWN, place, code, 0, modifiers), key_event(SDL_KEYUP, place, code)})
      SDL_PushEvent(&event);
    settle();
  };
  const Camera start = camera();
  tap(SDL_SCANCODE_W, U'ц');
  EXPECT_GT(glm::dot(camera().eye - start.eye, start.forward()), 0);
  tap(SDL_SCANCODE_G, U'п');
  EXPECT_TRUE(render().grid);
  tap(SDL_SCANCODE_O, U'щ', KMOD_LCTRL);
  EXPECT_EQ(desk().file_task, FileTask::open);
  // A French keyboard's Z lies where W does, and its figures need Shift.
  EXPECT_EQ(letter_of({SDL_SCANCODE_W, SDLK_z}), 'Z');
  EXPECT_EQ(letter_of({SDL_SCANCODE_1, SDLK_AMPERSAND}), '1');
}

TEST_F(InWindow, AStillSceneIsNotDrawnAgain) {
  open();
  const size_t drawn = viewer->scenes_drawn();
  xdotool("mousemove 300 300");
  key("F2");
  EXPECT_EQ(viewer->scenes_drawn(), drawn);
  key("g");
  EXPECT_EQ(viewer->scenes_drawn(), drawn + 1);
}

}  // namespace
}  // namespace orogen::viewer

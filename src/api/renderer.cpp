#include "orogen/renderer.h"

#include "api/access.h"
#include "api/picture.h"
#include "render/context.h"
#include "view/map_view.h"
#include "world/contract.h"

namespace orogen {

struct WorldRenderer::State {
  State() { context.release(); }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { context.make_current(); }  // For the view, which frees its objects on the GPU.

  HeadlessContext context;
  Report heard;  // The view keeps one report for life, and this passes it on to each call's.
  MapView view{heard};
};

WorldRenderer::WorldRenderer() : state_(std::make_unique<State>()) {}
WorldRenderer::WorldRenderer(WorldRenderer&&) noexcept = default;
WorldRenderer& WorldRenderer::operator=(WorldRenderer&&) noexcept = default;
WorldRenderer::~WorldRenderer() = default;

Picture WorldRenderer::render(const World& world, const RenderOptions& options, Report& report) {
  check_options(options);
  state_->heard.clear();
  state_->heard.on_warning = [&report](const Warning& warning) { report.warn(warning.code, warning.message); };
  state_->heard.on_progress = [&report](std::string_view task, double done) { report.progress(task, done); };
  const auto release = [](const HeadlessContext* context) { context->release(); };
  state_->context.make_current();
  const std::unique_ptr<const HeadlessContext, decltype(release)> current(&state_->context);

  MapView& view = state_->view;
  view.settings = {};
  for (const std::string& setting : options.settings) apply_setting(view.settings, setting, report);
  view.size = {options.width, options.height};
  view.seconds = options.time;
  view.show(WorldAccess::open(world));
  view.aim(options.view);
  for (int frame = 0; frame < options.frames; ++frame) {
    view.seconds = options.time + frame / 60.0;
    if (frame + 1 == options.frames) break;
    view.draw_unseen();
    report.progress("Drawing frames", (frame + 1.0) / (options.frames - 1));
  }
  return picture_of(view.picture());
}

Picture World::render(const RenderOptions& options, Report& report) const {
  check_options(options);
  return WorldRenderer().render(*this, options, report);
}

}  // namespace orogen

#include "console/surface_report.h"

#include "scene/describe.h"
#include "scene/pick.h"

namespace orogen {

Value describe(const Camera& camera) {
  return Value::object({{"eye", describe(camera.eye)},
                        {"yaw", shortest_decimal(camera.yaw)},
                        {"pitch", shortest_decimal(camera.pitch)},
                        {"fov", shortest_decimal(camera.fov)},
                        {"top", camera.ortho_width > 0}});
}

Value surface_report(MapView& view) {
  constexpr size_t most_hits = 8;
  std::vector<uint8_t> visible;
  if (const auto& visibility = view.scene().visibility; visibility && view.camera.ortho_width == 0) {
    if (const int cell = visibility->cell_at(view.camera.eye); cell >= 0) visibility->mark_visible(cell, visible);
  }
  Value hits = Value::array();
  for (const Hit& hit : pick_all(view.settled_regions(), ray_through(view.camera, view.aspect(), Vec2(0)),
                                 {.entities = view.settings.render.entities})) {
    const auto group = static_cast<size_t>(hit.part->visibility_group);
    if ((group < visible.size() && visible[group] == 0) || hits.items().size() == most_hits) continue;
    hits.push(Value::object({{"shader", hit.part->material->name},
                             {"model", hit.instance->model->name},
                             {"distance", shortest_decimal(hit.distance)},
                             {"position", describe(hit.position)},
                             {"normal", describe(hit.normal)},
                             {"uv", describe(hit.uv(0))},
                             {"uv2", describe(hit.uv(1))},
                             {"material", describe(*hit.part->material, view.seconds)}}));
  }
  return Value::object({{"report", "RENDERER_SURFACE_REPORT"},
                        {"map", view.scene().name},
                        {"camera", describe(view.camera)},
                        {"time", view.seconds},
                        {"renderer", view.renderer().device()},
                        {"hits", std::move(hits)}});
}

}  // namespace orogen

#include "console/water_commands.h"

#include "scene/describe.h"
#include "scene/pick.h"

namespace orogen {
namespace {

float number_or(Words words, size_t index, float fallback) {
  return index < words.size() ? number_in(words[index]) : fallback;
}
int actor_number(Words words) { return floor_within(number_in(words[0]), 0, 1'000'000); }

// The first surface along the view that is water or hides what lies behind it.
std::optional<Hit> aimed_at(MapView& view, bool& is_water) {
  for (const Hit& hit :
       pick_all(view.settled_regions(), ray_through(view.camera, view.aspect(), Vec2(0)), {.props = false})) {
    const MaterialRef& material = hit.part->material;
    is_water = material->liquid || view.renderer().draws_as_water(material, view.settings.render.water);
    if (is_water || material->sort <= sort_opaque) return hit;
  }
  return std::nullopt;
}

Value emitted(bool rippled, const Vec3& position) {
  Value result = Value::object({{"ripple", rippled}, {"position", describe(position)}});
  if (!rippled) result.set("reason", "no ripple was emitted: all twelve impulses are in use");
  return result;
}

Value not_emitted(std::string_view reason) {
  return Value::object({{"ripple", false}, {"reason", fmt::format("no ripple was emitted: {}", reason)}});
}

}  // namespace

Value start_ripple(Console& console, Words words) {
  bool is_water = false;
  const std::optional<Hit> hit = aimed_at(console.view, is_water);
  if (!hit || !is_water) return not_emitted("the view meets no water");
  return emitted(console.view.water().ripple(hit->position, number_or(words, 0, 0.8F)), hit->position);
}

Value start_splash(Console& console, Words words) {
  if (words.size() == 2) fail(ErrorCode::bad_argument, "water splash needs both X and Y");
  MapView& view = console.view;
  const Vec3 eye = view.camera.eye;
  const Vec3 above(number_or(words, 1, eye.x), number_or(words, 2, eye.y), eye.z);
  const auto liquid = view.settled_regions().empty() ? std::nullopt : view.probe_below(above).liquid;
  if (!liquid)
    return not_emitted(words.size() > 2 ? "there is no water at that place" : "there is no water at your feet");
  const Vec3 point(Vec2(above), liquid->height);
  return emitted(view.water().splash(point, number_or(words, 0, 0.8F), water::Crossing::entering), point);
}

Value throw_stone(Console& console, Words words) {
  const Camera& camera = console.view.camera;
  water::Simulation& water = console.view.water();
  water.launch(camera.eye + (camera.forward() * 12.0F - camera.up() * 6.0F) * water.unit(),
               camera.forward() * (number_or(words, 0, 700) * water.unit()));
  return {};
}

Value report_water(Console& console, Words /*words*/) {
  MapView& view = console.view;
  view.draw_unseen();
  const water::Stats& stats = view.renderer().stats().water;
  const water::Simulation& water = view.water();
  return Value::object({{"surfaces", stats.surfaces},
                        {"pools", stats.pools},
                        {"rooms_captured", stats.rooms_captured},
                        {"quality", view.settings.render.water.enabled ? view.settings.render.water.quality : 0},
                        {"under_water", stats.under_water},
                        {"passes", Value::object({{"occlusion", stats.occlusion_tests},
                                                  {"depth", stats.depth_copies},
                                                  {"refraction", stats.refraction_captures},
                                                  {"shores", stats.shore_reflections},
                                                  {"actors", stats.actor_reflections}})},
                        {"impulses", Value::object({{"active", water.impulses().size()},
                                                    {"budget", water::max_impulses},
                                                    {"accepted", water.accepted()},
                                                    {"rejected", water.rejected()}})},
                        {"droplets", water.droplets().size()},
                        {"actor_reflections", stats.actor_state},
                        {"reflectedActors", stats.reflected_actors}});
}

Value place_actor(Console& console, Words words) {
  if (words.size() == 2) fail(ErrorCode::bad_argument, "actor place needs both X and Y");
  MapView& view = console.view;
  water::Simulation& water = view.water();
  const int number = actor_number(words);
  Vec3 above(number_or(words, 1, view.camera.eye.x), number_or(words, 2, view.camera.eye.y),
             number_or(words, 3, view.camera.eye.z));
  if (bool is_water = false; words.size() == 1 && number != 0) {
    const std::optional<Hit> hit = aimed_at(view, is_water);
    if (!hit) fail(ErrorCode::not_found, "the view meets nothing to stand on; give X and Y");
    above = hit->position + (hit->normal + Vec3(0, 0, 1)) * (12 * water.unit());
  }
  water.place_actor(number, above);
  const auto actor = std::ranges::find(water.actors(), number, &water::Actor::id);
  return Value::object({{"actor", number}, {"position", describe(actor->feet)}});
}

Value send_actor(Console& console, Words words) {
  console.view.water().send_actor(actor_number(words), {number_in(words[1]), number_in(words[2])},
                                  number_or(words, 3, 160));
  return {};
}

Value remove_actor(Console& console, Words words) {
  console.view.water().remove_actor(actor_number(words));
  return {};
}

}  // namespace orogen

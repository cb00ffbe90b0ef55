// Views of what level water mirrors right now, at quality 3. Each is premultiplied, and clear where nothing stands.
#pragma once

#include "render/painter.h"
#include "render/target.h"
#include "scene/water/simulation.h"

namespace orogen::water {

enum class ActorReflections { disabled, no_actors, out_of_range, active, over_budget };
std::string_view to_string(ActorReflections state);

// The nearest two actors that are close enough to this water, if the eye is too.
struct ReflectedActors {
  std::array<const Actor*, 2> actors{};
  size_t count = 0;
  ActorReflections state = ActorReflections::no_actors;
};
ReflectedActors choose_actors(std::span<const Actor> actors, const Box& water, const Vec3& eye, float unit);
// A quarter of the picture, and at most 320 pixels on its longer side.
glm::ivec2 actor_view_size(glm::ivec2 picture_size);

// Drawing changes the bound target; the painter's viewpoint is put back.
class Mirrors {
 public:
  // `window` is the part of the picture that holds water, in -1..1.
  const GpuTexture& draw_shores(Painter& painter, float height, glm::ivec2 size, const Vec4& window);
  const GpuTexture& draw_actors(Painter& painter, float height, glm::ivec2 size, const ReflectedActors& chosen,
                                float unit);

 private:
  Target shores_{Target::Holds::both};
  Target actors_{Target::Holds::both};
  DrawList list_;
  std::shared_ptr<Region> figures_ = std::make_shared<Region>();
  const Program* clear_program_ = nullptr;
};

}  // namespace orogen::water

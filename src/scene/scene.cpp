#include "scene/scene.h"

#include <glm/ext/matrix_transform.hpp>

namespace orogen {
namespace {

class BuiltScene final : public Scene {
 public:
  BuiltScene(SceneInfo info, Region region) : info_(std::move(info)), region_(std::move(region)) {}
  [[nodiscard]] const SceneInfo& info() const override { return info_; }
  [[nodiscard]] Region load(RegionId /*id*/, Report& /*report*/) const override { return region_; }

 private:
  SceneInfo info_;
  Region region_;
};

}  // namespace

SceneRef make_scene(SceneInfo info, Region region) {
  if (info.bounds.empty()) {
    for (const Instance& instance : region.instances) {
      if (instance.role == Role::ground) info.bounds.add(instance.model->bounds.transformed(instance.transform));
    }
  }
  if (info.bounds.empty()) info.bounds.add(Vec3(0));
  info.regions = {info.bounds};
  return std::make_shared<BuiltScene>(std::move(info), std::move(region));
}

Mat4 Portal::remote_from_world(double seconds) const {
  const auto degrees = static_cast<float>(roll + std::fmod(spin * seconds, 360) + sway * std::sin(3 * seconds));
  return glm::translate(glm::rotate(glm::translate(motion, hub), glm::radians(degrees), Vec3(plane)), -hub);
}

RegionRef finished_region(Region region) {
  region.prop_tree = make_prop_tree(region.instances);
  return std::make_shared<const Region>(std::move(region));
}

}  // namespace orogen

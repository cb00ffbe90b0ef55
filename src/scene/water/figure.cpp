#include "scene/water/figure.h"

#include <glm/ext/matrix_transform.hpp>

namespace orogen::water {
namespace {

// Between a ball and a cylinder, from -1 to 1 each way.
const ModelRef& limb_model() {
  static const ModelRef model = [] {
    constexpr uint32_t around = 12;
    constexpr uint32_t along = 8;
    Mesh mesh;
    for (uint32_t ring = 0; ring <= along; ++ring) {
      const float rise = pi * static_cast<float>(ring) / along;
      const float radius = std::sqrt(std::max(std::sin(rise), 0.0F));
      for (uint32_t i = 0; i < around; ++i) {
        const float turn = 2 * pi * static_cast<float>(i) / around;
        mesh.positions.emplace_back(std::cos(turn) * radius, std::sin(turn) * radius, -std::cos(rise));
        const uint32_t here = ring * around + i;
        const uint32_t next = ring * around + (i + 1) % around;
        if (ring < along)
          mesh.indices.insert(mesh.indices.end(), {here, next, next + around, here, next + around, here + around});
      }
    }
    compute_normals(mesh);
    const auto material =
        std::make_shared<const Material>(Material{"built-in/figure", Stages{{Stage{.sunlit = true}}}});
    const auto count = static_cast<uint32_t>(mesh.indices.size());
    return make_model("built-in/figure", std::move(mesh), {{material, {0, count}}});
  }();
  return model;
}

}  // namespace

// In Quake units, facing +X with the feet at the origin.
void add_figure(const Actor& actor, float unit, std::vector<Instance>& instances) {
  constexpr std::array<Vec3, 4> coats{Vec3(0.92F, 0.42F, 0.12F), Vec3(0.80F, 0.16F, 0.14F), Vec3(0.92F, 0.76F, 0.20F),
                                      Vec3(0.24F, 0.46F, 0.90F)};
  constexpr Vec3 skin(0.90F, 0.72F, 0.58F);
  constexpr Vec3 trousers(0.22F, 0.24F, 0.32F);
  constexpr Vec3 sideways(0, 1, 0);
  const Vec3 coat = coats[static_cast<size_t>(actor.id) % coats.size()];
  const Mat4 body =
      glm::scale(glm::rotate(glm::translate(Mat4(1), actor.feet), glm::radians(actor.yaw), {0, 0, 1}), Vec3(unit));
  // Hangs a limb from a joint, and returns its far end.
  const auto hang = [&](const Mat4& joint, float angle, const Vec3& half_size, const Vec3& color) {
    const Mat4 turned = glm::rotate(joint, angle, sideways);
    const Vec3 overlap(0, 0, 1.2F);
    instances.push_back({limb_model(), glm::scale(glm::translate(turned, {0, 0, -half_size.z}), half_size + overlap),
                         Role::prop, color});
    return glm::translate(turned, {0, 0, -2 * half_size.z});
  };
  hang(glm::translate(body, {0.5F, 0, 55}), 0, {4, 3.7F, 3.6F}, skin);
  hang(glm::translate(body, {0, 0, 46}), 0, {4.2F, 6.6F, 9.5F}, coat);
  const float effort = saturate(actor.speed / (140 * unit));
  for (const float side : {-1.0F, 1.0F}) {
    const float swing = std::sin(actor.stride) * side * effort;
    const float lift = std::max(-std::cos(actor.stride) * side, 0.0F) * effort;
    const Mat4 knee = hang(glm::translate(body, {0, 3.2F * side, 28}), 0.6F * swing, {2.9F, 2.9F, 7}, trousers);
    hang(knee, 0.9F * lift, {2.3F, 2.3F, 6.6F}, trousers);
    const float arm = actor.swimming ? -1.3F - 0.5F * swing : -0.55F * swing;
    const Mat4 elbow = hang(glm::translate(body, {0, 8 * side, 44.5F}), arm, {2.1F, 2.1F, 5}, coat);
    hang(elbow, -0.25F - 0.6F * effort, {1.7F, 1.7F, 4.8F}, skin);
  }
}

void add_projectile(const Projectile& projectile, float unit, std::vector<Instance>& instances) {
  instances.push_back({limb_model(), glm::scale(glm::translate(Mat4(1), projectile.position), Vec3(3 * unit)),
                       Role::prop, Vec3(0.55F)});
}

}  // namespace orogen::water

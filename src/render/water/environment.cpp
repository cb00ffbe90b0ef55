#include "render/water/environment.h"

#include <glm/ext/matrix_clip_space.hpp>

namespace orogen::water {
namespace {

constexpr int map_side = 320;

// OpenGL's cube faces: where each looks, and which way its rows run.
constexpr std::array<std::pair<Vec3, Vec3>, 6> cube_faces{{{{1, 0, 0}, {0, -1, 0}},
                                                           {{-1, 0, 0}, {0, -1, 0}},
                                                           {{0, 1, 0}, {0, 0, 1}},
                                                           {{0, -1, 0}, {0, 0, -1}},
                                                           {{0, 0, 1}, {0, -1, 0}},
                                                           {{0, 0, -1}, {0, -1, 0}}}};

Viewpoint face_viewpoint(int face, const Vec3& eye, float near, float far) {
  Viewpoint viewpoint;
  viewpoint.eye = viewpoint.seen_from = eye;
  std::tie(viewpoint.forward, viewpoint.up) = cube_faces[face];
  viewpoint.left = glm::cross(viewpoint.up, viewpoint.forward);
  viewpoint.near = near;
  viewpoint.far = far;
  viewpoint.clip_from_offset = glm::frustum(-near, near, -near, near, near, far) *
                               Mat4(glm::transpose(glm::mat3(-viewpoint.left, viewpoint.up, -viewpoint.forward)));
  return viewpoint;
}

}  // namespace

void Environment::capture(Painter& painter, const Vec3& eye, int side, const std::function<void()>& paint) {
  const Surroundings& shared = painter.surroundings();
  const Viewpoint main = painter.viewpoint();
  Surroundings still = shared;
  still.seconds = 0;
  still.horizon.reset();
  glBindTexture(GL_TEXTURE_CUBE_MAP, cube_.object.id());
  set_sampling(GL_TEXTURE_CUBE_MAP, GL_LINEAR);
  for (int face = 0; face < 6; ++face)
    glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  Target target(Target::Holds::both);
  target.bind(glm::ivec2(side));
  const float far = std::max(glm::length(shared.scene->bounds.size()) * 2, shared.scene->near_plane * 64);
  for (int face = 0; face < 6; ++face) {
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face,
                           cube_.object.id(), 0);
    painter.look(still, face_viewpoint(face, eye, shared.scene->near_plane / 2, far));
    paint();
  }
  painter.look(shared, main);
  captured_ = true;
  blur_ = -1;
}

void Environment::capture_room(Painter& painter, const Vec3& eye) {
  DrawList list;
  capture(painter, eye, probe_side, [&] { painter.paint_capture(list); });
}

void Environment::capture_sky(Painter& painter) {
  std::vector<Draw> windows;
  for (const RegionRef& region : painter.surroundings().regions) {
    for (const Instance& instance : region->instances) {
      for (const Part& part : instance.model->parts) {
        if (windows.empty() && std::holds_alternative<Backdrop>(part.material->shading))
          windows.push_back({&instance.model, &part.material});
      }
    }
  }
  capture(painter, Vec3(0), probe_side / 2, [&] {
    clear_target({0.20F, 0.22F, 0.24F, 1});
    painter.paint_background(windows);
  });
}

void Environment::use_authored(TextureRef cube) {
  authored_ = std::move(cube);
  captured_ = true;
}

void Environment::filter(Painter& painter, float blur) {
  if (blur == blur_) return;
  const Program& program = painter.programs.get_file("water_environment.glsl");
  map_.bind(glm::ivec2(map_side));
  program.use();
  apply(screen_pass);
  program.set("u_cube", authored_ ? painter.textures.get(authored_) : cube_);
  program.set("u_blur", blur);
  painter.meshes.draw_screen();
  blur_ = blur;
  pixels_ = map_.read();
  const Image overhead = cropped(pixels_, map_side / 5, map_side / 5, map_side * 3 / 5, map_side * 3 / 5);
  brightness_ = glm::dot(Vec3(mean_color(overhead)), Vec3(0.3F, 0.59F, 0.11F));
}

Vec3 Environment::color_towards(const Vec3& direction) const {
  const Vec2 at = Vec2(direction.x, -direction.y) / std::sqrt(2 * direction.z + 2.001F) * 0.5F + 0.5F;
  return to_color(
      pixels_.at(floor_within(at.x * map_side, 0, map_side - 1), floor_within(at.y * map_side, 0, map_side - 1)));
}

}  // namespace orogen::water

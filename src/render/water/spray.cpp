#include "render/water/spray.h"

namespace orogen::water {

void Spray::draw(Painter& painter, const Simulation& simulation, bool all_discs, float brightness) {
  struct Quad {
    Vec4 place;   // Position and radius; a negative radius is a level disc.
    Vec4 motion;  // Velocity and opacity.
  };
  std::array<Quad, max_droplets + max_impulses> quads{};
  GLsizei count = 0;
  const float unit = simulation.unit();
  for (const Droplet& droplet : all_discs ? std::span<const Droplet>() : simulation.droplets()) {
    const float near_eye = smoothstep(10 * unit, 40 * unit, glm::distance(droplet.position, painter.viewpoint().eye));
    const float falling =
        droplet.velocity.z < 0 ? smoothstep(0, 10 * unit, droplet.position.z - droplet.water_height) : 1;
    quads[count++] = {{droplet.position, droplet.size}, {droplet.velocity, 0.75F * near_eye * falling}};
  }
  for (const Impulse& impulse : simulation.impulses()) {
    if (!(all_discs || impulse.on_own_material) || impulse.heading != Vec2(0)) continue;
    const float done = impulse.age / impulse.life;
    quads[count++] = {{impulse.position + Vec3(0, 0, unit), -impulse.radius * (0.15F + 0.5F * std::sqrt(done))},
                      {Vec3(0), impulse.strength * (1 - done) * 0.6F}};
  }
  if (count == 0) return;

  if (program_ == nullptr) program_ = &painter.programs.get_file("water_spray.glsl");
  program_->use();
  program_->set("u_brightness", brightness);
  apply({.blend = blend_alpha, .depth_write = false, .sides = Sides::both});
  glBindVertexArray(layout_.id());
  glBindBuffer(GL_ARRAY_BUFFER, buffer_.id());
  glBufferData(GL_ARRAY_BUFFER, sizeof quads, quads.data(), GL_STREAM_DRAW);
  for (GLuint location = 0; location < 2; ++location) {
    glVertexAttribPointer(location, 4, GL_FLOAT, GL_FALSE, sizeof(Quad), buffer_offset(location * sizeof(Vec4)));
    glVertexAttribDivisor(location, 1);
    glEnableVertexAttribArray(location);
  }
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
  ++painter.calls;
}

}  // namespace orogen::water

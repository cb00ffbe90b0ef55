#include "games/wow/formats/placement.h"

#include <glm/gtc/matrix_transform.hpp>

#include "games/wow/formats/sections.h"

namespace orogen::wow {
namespace {

constexpr double map_corner = origin_cells * cell_size;
constexpr double doodad_reach = 12;  // Yards at scale 1: the crown of a tree.

Vec3 stored_of_world(const DVec3& world) { return {map_corner - world.y, world.z, map_corner - world.x}; }

// From the model's axes to the world's.
glm::dmat3 rotation_matrix(const Vec3& degrees) {
  const DVec3 angles = glm::radians(DVec3(degrees) + DVec3(0, 180, 0));
  glm::dmat4 turn = glm::rotate(glm::dmat4(1), angles.y, {0, 0, 1});
  turn = glm::rotate(turn, angles.x, {0, 1, 0});
  return glm::rotate(turn, angles.z, {1, 0, 0});
}

// Takes the half sides of a box to those of the upright box around its turned form.
glm::dmat3 spread_of(const glm::dmat3& turn) { return {glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])}; }

bool nearly_equal(const glm::dmat3& a, const glm::dmat3& b) {
  return glm::length(a[0] - b[0]) + glm::length(a[1] - b[1]) + glm::length(a[2] - b[2]) < 1e-5;
}

// The half sides of a building's upright box after it turns. Its own box is not stored, but can mostly be solved for.
DVec3 turned_half_sides(const DVec3& half, const glm::dmat3& before, const glm::dmat3& after) {
  constexpr double well_posed = 0.1;  // Near 45 degrees, a long building and a wide one have the same upright box.
  const glm::dmat3 swap_axes(0, 1, 0, 1, 0, 0, 0, 0, 1);
  const glm::dmat3 spread = spread_of(before);
  if (nearly_equal(spread_of(after), spread)) return half;
  if (nearly_equal(spread_of(after), swap_axes * spread)) return swap_axes * half;
  if (std::abs(glm::determinant(spread)) > well_posed) {
    const DVec3 own = glm::inverse(spread) * half;
    if (std::min({own.x, own.y, own.z}) >= 0) return spread_of(after) * own;
  }
  return spread_of(after * glm::transpose(before)) * half;
}

Box stored_box(const DVec3& middle, const DVec3& half) {
  Box box;
  box.add(stored_of_world(middle - half));
  box.add(stored_of_world(middle + half));
  return box;
}

// Gives `now` the box that follows from the one that it had as `was`.
void carry_box(const Placement& was, Placement& now) {
  if (!was.building) return;
  const DVec3 first = world_of_stored(was.box.min);
  const DVec3 second = world_of_stored(was.box.max);
  const glm::dmat3 before = rotation_matrix(was.rotation);
  const glm::dmat3 after = rotation_matrix(now.rotation);
  const DVec3 own_middle = glm::transpose(before) * ((first + second) / 2.0 - was.position());
  now.box =
      stored_box(now.position() + after * own_middle, turned_half_sides(glm::abs(second - first) / 2.0, before, after));
}

}  // namespace

DVec3 world_of_stored(const Vec3& stored) { return {map_corner - stored.z, map_corner - stored.x, stored.y}; }

Placement Placement::read(Reader record, bool building) {
  Placement placement{.building = building};
  placement.name_number = record.u32();
  placement.unique_id = record.u32();
  placement.stored = record.read<Vec3>();
  placement.rotation = record.read<Vec3>();
  if (building) {
    placement.box = record.read<Box>();
    placement.flags = record.u16();
    placement.doodad_set = record.u16();
    placement.name_set = record.u16();
    placement.scale = record.u16();
  } else {
    placement.scale = record.u16();
    placement.flags = record.u16();
  }
  return placement;
}

void Placement::write(Writer& out) const {
  out.u32(name_number);
  out.u32(unique_id);
  out.write(stored);
  out.write(rotation);
  if (building) {
    out.write(box);
    out.array(std::array{flags, doodad_set, name_set, scale});
  } else {
    out.array(std::array{scale, flags});
  }
}

DVec3 Placement::position() const { return world_of_stored(stored); }

double Placement::yaw() const { return Motion().yaw(rotation.y + 180.0); }

double Placement::size() const { return building && scale == 0 ? 1 : static_cast<double>(scale) / unit_scale; }

Mat4 Placement::transform() const {
  Mat4 matrix(glm::mat3(rotation_matrix(rotation) * size()));
  matrix[3] = Vec4(position(), 1);
  return matrix;
}

Box Placement::world_box() const {
  Box in_world;
  in_world.add(Vec3(world_of_stored(box.min)));
  in_world.add(Vec3(world_of_stored(box.max)));
  return in_world;
}

Extent Placement::reach() const {
  const auto cells = [](const Vec3& place) { return Cells(place.x, place.z) / cell_size; };
  if (!building) return Extent::around(cells(stored), doodad_reach * size() / cell_size);
  Extent extent = Extent::around(cells(stored), 0);
  extent.add(cells(box.min));
  extent.add(cells(box.max));
  return extent;
}

uint64_t Placement::identity() const {
  const auto yards = [](double value) { return floor_within(value, -100000, 100000); };
  return uint64_t{unique_id} << 32 | hash(yards(position().x), yards(position().y), building ? 1 : 0);
}

size_t Placement::traits() const {
  Writer out;
  out.write(Vec2(rotation.x, rotation.z) + 0.0F);  // Adding 0 takes the sign off a zero.
  out.array(std::array{flags, doodad_set, name_set});
  return std::hash<std::string_view>()(as_text(out.take()));
}

void Placement::move_to(const DVec3& place) {
  const Vec3 moved = stored_of_world(place);
  for (int axis = 0; axis < 3; ++axis) {
    if (moved[axis] == stored[axis]) continue;
    const double shift = double{moved[axis]} - stored[axis];
    stored[axis] = moved[axis];
    if (!building) continue;
    box.min[axis] = static_cast<float>(box.min[axis] + shift);
    box.max[axis] = static_cast<float>(box.max[axis] + shift);
  }
}

void Placement::raise(double yards) {
  if (yards == 0) return;
  stored.y = static_cast<float>(stored.y + yards);
  if (!building) return;
  box.min.y = static_cast<float>(box.min.y + yards);
  box.max.y = static_cast<float>(box.max.y + yards);
}

void Placement::turn_to(double degrees) {
  if (Motion().yaw(degrees) == yaw()) return;
  const Placement was = *this;
  rotation.y = static_cast<float>(Motion().yaw(degrees) - 180);
  carry_box(was, *this);
}

void Placement::apply(const Motion& in_world) {
  const Placement was = *this;
  stored = stored_of_world({in_world(DVec2(position())), stored.y});
  rotation.y = static_cast<float>(in_world.yaw(yaw()) - 180);
  if (in_world.mirrors()) rotation.z = 0 - rotation.z;
  carry_box(was, *this);
}

void Placement::fit_box(const Box& of_model) {
  const glm::dmat3 turn = rotation_matrix(rotation) * size();
  box = stored_box(position() + turn * DVec3(of_model.centre()), spread_of(turn) * DVec3(of_model.size() / 2.0F));
}

bool Placement::same_record(const Placement& other) const {
  const auto bytes_of = [](Placement placement) {
    Writer out;
    placement.name_number = 0;
    placement.write(out);
    return out.take();
  };
  return model == other.model && bytes_of(*this) == bytes_of(other);
}

Box read_building_box(ByteView bytes, std::string_view name) {
  constexpr size_t box_offset = 36;
  constexpr float largest = 1e5F;  // Yards.
  const Reader field = Sections(Reader(bytes, name)).require("MOHD").at(box_offset, sizeof(Box));
  const auto box = Reader(field).read<Box>();
  if (!(glm::length(box.min) + glm::length(box.max) < largest)) field.fail("the building's box is no usable size");
  return box;
}

}  // namespace orogen::wow

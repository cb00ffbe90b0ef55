// MDDF and MODF: where doodads and buildings stand.
#pragma once

#include "core/bytes.h"
#include "field/motion.h"
#include "games/wow/layout.h"

namespace orogen::wow {

// Every field of a record, as it is stored. One that crosses a border is repeated in each tile.
struct Placement {
  static constexpr uint16_t unit_scale = 1024;

  std::string model;
  bool building = false;
  uint32_t name_number = 0;  // The model's place in this tile's list, or its file id.
  uint32_t unique_id = 0;
  Vec3 stored{0};             // East, up and south from the map's north-west corner, in yards.
  Vec3 rotation{0};           // Degrees.
  Box box{Vec3(0), Vec3(0)};  // Of a building, in the axes of `stored`.
  uint16_t scale = unit_scale;
  uint16_t flags = 0;
  uint16_t doodad_set = 0;
  uint16_t name_set = 0;

  static size_t record_size(bool building) { return building ? 64 : 36; }
  // The model's name is left to the caller.
  static Placement read(Reader record, bool building);
  void write(Writer& out) const;

  [[nodiscard]] bool names_a_file_id() const { return (flags & (building ? 0x8 : 0x40)) != 0; }
  // These are in world axes.
  [[nodiscard]] DVec3 position() const;
  [[nodiscard]] double yaw() const;
  [[nodiscard]] double size() const;
  [[nodiscard]] Mat4 transform() const;  // From the model's axes.
  [[nodiscard]] Box world_box() const;   // Of a building.
  // The ground that it covers, in the map's cells. A doodad stores no box, so its reach is a generous guess.
  [[nodiscard]] Extent reach() const;
  // Copies of one object share this. Editors reuse unique ids by mistake, so it counts the place too.
  [[nodiscard]] uint64_t identity() const;
  // A hash of its tilt, flags and sets.
  [[nodiscard]] size_t traits() const;

  // A building's box goes along with each of these. A value that is the same leaves the stored one as it is.
  void move_to(const DVec3& place);
  void raise(double yards);
  void turn_to(double degrees);
  // A model cannot be mirrored, so it takes the place, facing and tilt of its mirror image.
  void apply(const Motion& in_world);
  // From a box in the model's own axes.
  void fit_box(const Box& of_model);

  // Whether both are written alike, but for the number of the name.
  [[nodiscard]] bool same_record(const Placement& other) const;
};

// From the axes of Placement::stored.
DVec3 world_of_stored(const Vec3& stored);

// The box that the root file of a building gives for it. Throws Error(bad_file).
Box read_building_box(ByteView bytes, std::string_view name);

}  // namespace orogen::wow

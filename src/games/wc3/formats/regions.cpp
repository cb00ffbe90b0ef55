#include "games/wc3/formats/regions.h"

namespace orogen::wc3 {
namespace {

// Later patches made the records longer. `move_record` is tried with each number of `extra_sizes` until one ends
// exactly at the end of the file.
template <class MoveRecord>
Bytes moved_records(ByteView bytes, std::string_view name, std::span<const size_t> extra_sizes,
                    const MoveRecord& move_record) {
  std::optional<Error> first_error;
  for (const size_t extra : extra_sizes) {
    try {
      Reader reader(bytes, name);
      Writer writer;
      writer.bytes(bytes);
      reader.skip(4);  // The version.
      const size_t count = reader.checked_count(reader.i32(), 24, "records");
      for (size_t i = 0; i < count; ++i) move_record(reader, writer, extra);
      if (!reader.at_end()) reader.fail("{} bytes follow the last record", reader.remaining());
      return writer.take();
    } catch (const Error& error) {
      if (!first_error) first_error = error;
    }
  }
  throw Error(*first_error);
}

// With no negative zero, which a second mirror would not take back.
Vec2 stored_point(DVec2 point) { return Vec2(point) + 0.0F; }

}  // namespace

Bytes moved_regions(ByteView bytes, std::string_view name, const Motion& motion) {
  return moved_records(bytes, name, std::array<size_t, 3>{0, 8, 4}, [&](Reader& reader, Writer& writer, size_t extra) {
    const size_t offset = reader.position();
    const auto corners = reader.read<std::array<Vec2, 2>>();
    const Extent area = motion(Extent{glm::min(corners[0], corners[1]), glm::max(corners[0], corners[1])});
    writer.patch(offset, std::array{stored_point(area.low), stored_point(area.high)});
    reader.c_string();       // Its name.
    reader.skip(8);          // Its number and weather.
    reader.c_string();       // Its sound.
    reader.skip(4 + extra);  // Its colour.
  });
}

Bytes moved_cameras(ByteView bytes, std::string_view name, const Motion& motion) {
  return moved_records(bytes, name, std::array<size_t, 2>{0, 12}, [&](Reader& reader, Writer& writer, size_t extra) {
    const size_t offset = reader.position();
    writer.patch(offset, stored_point(motion(DVec2(reader.read<Vec2>()))));
    reader.skip(4);  // Its height.
    writer.patch(offset + 12, static_cast<float>(motion.yaw(reader.f32())));
    reader.skip(24 + extra);  // Pitch, distance, roll, field of view and clipping.
    reader.c_string();
  });
}

}  // namespace orogen::wc3

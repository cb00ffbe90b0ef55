#include "vfs/zip_source.h"

#include <cerrno>

namespace orogen {
namespace {

struct ZipCursor {
  const ByteSource& bytes;
  uint64_t position = 0;
  zip_error_t error{};
  // libzip reads a directory a few bytes at a time.
  Bytes ahead;
  uint64_t ahead_start = 0;

  size_t read(std::span<uint8_t> out) {
    constexpr size_t ahead_size = 4096;
    if (out.size() >= ahead_size) return bytes.read_into(position, out);
    if (position < ahead_start || position + out.size() > ahead_start + ahead.size()) {
      ahead = bytes.read(position, ahead_size);
      ahead_start = position;
    }
    const ByteView rest = ByteView(ahead).subspan(position - ahead_start);
    const size_t count = std::min(out.size(), rest.size());
    std::copy_n(rest.begin(), count, out.begin());
    return count;
  }
};

zip_int64_t answer_libzip(void* state, void* data, zip_uint64_t size, zip_source_cmd_t command) {
  auto& cursor = *static_cast<ZipCursor*>(state);
  switch (command) {
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_OPEN: cursor.position = 0; return 0;
    case ZIP_SOURCE_TELL: return static_cast<zip_int64_t>(cursor.position);
    case ZIP_SOURCE_ERROR: return zip_error_to_data(&cursor.error, data, size);
    case ZIP_SOURCE_FREE: delete &cursor; return 0;
    case ZIP_SOURCE_SEEK: {
      const zip_int64_t to =
          zip_source_seek_compute_offset(cursor.position, cursor.bytes.size(), data, size, &cursor.error);
      if (to >= 0) cursor.position = to;
      return to < 0 ? -1 : 0;
    }
    case ZIP_SOURCE_STAT: {
      auto& status = *static_cast<zip_stat_t*>(data);
      status.size = cursor.bytes.size();
      status.valid |= ZIP_STAT_SIZE;
      return sizeof status;
    }
    case ZIP_SOURCE_READ:
      try {
        const size_t count = cursor.read({static_cast<uint8_t*>(data), size});
        cursor.position += count;
        return static_cast<zip_int64_t>(count);
      } catch (const std::exception&) {  // Nothing may be thrown through the C library.
        zip_error_set(&cursor.error, ZIP_ER_READ, EIO);
        return -1;
      }
    default: return 0;
  }
}

}  // namespace

zip_source_t* zip_source_over(const ByteSource& bytes, zip_error_t* error) {
  auto* cursor = new ZipCursor{bytes};
  zip_source_t* source = zip_source_function_create(answer_libzip, cursor, error);
  if (source == nullptr) delete cursor;
  return source;
}

}  // namespace orogen

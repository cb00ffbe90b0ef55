#include "core/bytes.h"

#include <algorithm>

namespace orogen {

size_t Reader::checked_count(int64_t count, size_t record_size, std::string_view what) const {
  const size_t present = remaining() / std::max<size_t>(record_size, 1);
  if (count < 0 || static_cast<uint64_t>(count) > present) fail("{} {} declared, {} present", count, what, present);
  return static_cast<size_t>(count);
}

std::string_view Reader::padded_string(size_t size) {
  const std::string_view field = tag(size);
  return field.substr(0, field.find('\0'));
}

std::string_view Reader::c_string() {
  const size_t length = as_text(rest()).find('\0');
  if (length == std::string_view::npos) fail("the data ends inside a string");
  return tag(length + 1).substr(0, length);
}

Reader Reader::sub(size_t size) {
  const size_t start = file_offset();
  Reader narrowed(bytes(size), name_);
  narrowed.base_ = start;
  return narrowed;
}

Reader Reader::at(size_t offset, size_t size) const {
  Reader moved = *this;
  moved.seek(offset);
  return moved.sub(size);
}

void Reader::seek(size_t offset) {
  if (offset > size()) fail("offset {:#x} lies past the end at {:#x}", base_ + offset, base_ + size());
  position_ = offset;
}

void Reader::fail_here(std::string_view reason) const {
  orogen::fail(ErrorCode::bad_file, "{} at {:#x}: {}", name_, file_offset(), reason);
}

void Reader::fail_short(size_t wanted) const {
  fail("the data is cut short: {} bytes needed, {} left", wanted, remaining());
}

void Writer::bytes(ByteView more) { bytes_.insert(bytes_.end(), more.begin(), more.end()); }

void Writer::c_string(std::string_view text) {
  tag(text);
  u8(0);
}

void Writer::padded_string(std::string_view text, size_t size) {
  text = text.substr(0, size - 1);
  tag(text);
  zeros(size - text.size());
}

}  // namespace orogen

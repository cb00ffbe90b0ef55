// Checked reading and writing of little-endian binary data.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/fail.h"

namespace orogen {

static_assert(std::endian::native == std::endian::little, "Records are copied as they lie in the files");

using Bytes = std::vector<uint8_t>;
using ByteView = std::span<const uint8_t>;

inline std::string_view as_text(ByteView bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }
inline ByteView as_bytes(std::string_view text) { return {reinterpret_cast<const uint8_t*>(text.data()), text.size()}; }
inline Bytes to_bytes(std::string_view text) { return {text.begin(), text.end()}; }

// Reads past the end throw Error(bad_file) with the name and the offset. Neither the bytes nor the name is copied.
class Reader {
 public:
  Reader(ByteView bytes, std::string_view name) : bytes_(bytes), name_(name) {}

  template <class T>
  T read() {
    static_assert(std::is_trivially_copyable_v<T>);
    T value;
    std::memcpy(&value, bytes(sizeof(T)).data(), sizeof(T));
    return value;
  }
  uint8_t u8() { return read<uint8_t>(); }
  uint16_t u16() { return read<uint16_t>(); }
  uint32_t u32() { return read<uint32_t>(); }
  int32_t i32() { return read<int32_t>(); }
  float f32() { return read<float>(); }

  // The count is checked before anything is allocated. `what` is a plural, such as "corners".
  template <class T>
  std::vector<T> array(int64_t count, std::string_view what) {
    static_assert(std::is_trivially_copyable_v<T>);
    std::vector<T> items(checked_count(count, sizeof(T), what));
    if (!items.empty()) std::memcpy(items.data(), bytes(items.size() * sizeof(T)).data(), items.size() * sizeof(T));
    return items;
  }
  // Returns `count` if that many records of at least `record_size` bytes can follow.
  [[nodiscard]] size_t checked_count(int64_t count, size_t record_size, std::string_view what) const;

  ByteView bytes(size_t size) {
    if (size > remaining()) fail_short(size);
    position_ += size;
    return bytes_.subspan(position_ - size, size);
  }
  // Exactly `size` characters.
  std::string_view tag(size_t size = 4) { return as_text(bytes(size)); }
  // A field of `size` bytes, up to its first zero.
  std::string_view padded_string(size_t size);
  // Up to and past a zero byte.
  std::string_view c_string();

  // A reader narrowed to the next `size` bytes, which this one skips. Its errors still give file offsets.
  Reader sub(size_t size);
  // A reader narrowed to a range of this one, which does not move.
  [[nodiscard]] Reader at(size_t offset, size_t size) const;
  void skip(size_t size) { bytes(size); }
  void seek(size_t offset);

  [[nodiscard]] size_t position() const { return position_; }
  [[nodiscard]] size_t file_offset() const { return base_ + position_; }
  [[nodiscard]] size_t size() const { return bytes_.size(); }
  [[nodiscard]] size_t remaining() const { return bytes_.size() - position_; }
  [[nodiscard]] bool at_end() const { return remaining() == 0; }
  [[nodiscard]] ByteView rest() const { return bytes_.subspan(position_); }
  [[nodiscard]] std::string_view name() const { return name_; }

  // Throws "NAME at 0xOFFSET: reason".
  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    fail_here(fmt::format(format, std::forward<Args>(args)...));
  }

 private:
  [[noreturn]] void fail_here(std::string_view reason) const;
  [[noreturn]] void fail_short(size_t wanted) const;

  ByteView bytes_;
  std::string_view name_;
  size_t position_ = 0;
  size_t base_ = 0;
};

class Writer {
 public:
  template <class T>
  void write(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    bytes({reinterpret_cast<const uint8_t*>(&value), sizeof(T)});
  }
  void u8(uint8_t value) { bytes_.push_back(value); }
  void u16(uint16_t value) { write(value); }
  void u32(uint32_t value) { write(value); }
  void i32(int32_t value) { write(value); }
  void f32(float value) { write(value); }

  template <class Range>
  void array(const Range& items) {
    bytes({reinterpret_cast<const uint8_t*>(std::data(items)), std::size(items) * sizeof(*std::data(items))});
  }
  void bytes(ByteView more);
  void tag(std::string_view text) { bytes(as_bytes(text)); }
  void c_string(std::string_view text);
  // Cut, if need be, to leave a final zero.
  void padded_string(std::string_view text, size_t size);
  void zeros(size_t count) { bytes_.resize(bytes_.size() + count); }

  // Overwrites what was written earlier, such as a size that was not yet known.
  template <class T>
  void patch(size_t offset, const T& value) {
    std::memcpy(&bytes_.at(offset + sizeof(T) - 1) - (sizeof(T) - 1), &value, sizeof(T));
  }

  [[nodiscard]] size_t size() const { return bytes_.size(); }
  Bytes take() { return std::move(bytes_); }

 private:
  Bytes bytes_;
};

}  // namespace orogen

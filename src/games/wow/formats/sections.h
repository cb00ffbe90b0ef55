// The container of WDT, WDL and ADT files: a run of tagged sections. The format calls them chunks, a word that here
// is kept for the squares of ground.
#pragma once

#include <array>
#include <optional>

#include "core/bytes.h"

namespace orogen::wow {

inline constexpr size_t section_head = 8;  // The tag, stored backwards, and the payload's size.

bool has_tag(const Reader& file, size_t offset, std::string_view tag);
// The payload of the section at `offset`. Throws if it runs past the end.
Reader section_at(const Reader& file, size_t offset);

class Sections {
 public:
  // Stops at the first thing that is no tag, since real files end in stray bytes.
  explicit Sections(const Reader& file);

  [[nodiscard]] std::optional<Reader> find(std::string_view tag) const;
  [[nodiscard]] Reader require(std::string_view tag) const;
  [[nodiscard]] std::vector<size_t> offsets_of(std::string_view tag) const;
  [[nodiscard]] std::vector<std::string> tags() const;

 private:
  Reader file_;
  std::vector<size_t> offsets_;
};

// Throws unless the file starts with MVER 18. `kind` is "ADT", "WDT" or "WDL".
void check_version(const Reader& file, std::string_view kind);

class SectionWriter : public Writer {
 public:
  // Returns the offset of the tag, to give to end().
  size_t begin(std::string_view name);
  void end(size_t offset) { patch(offset + 4, static_cast<uint32_t>(size() - offset - section_head)); }

  template <class Range>
  size_t section(std::string_view name, const Range& items) {
    const size_t offset = begin(name);
    array(items);
    end(offset);
    return offset;
  }
  void version() { section("MVER", std::array<uint32_t, 1>{18}); }
};

template <class T>
void patch(Bytes& bytes, size_t offset, const T& value) {
  std::memcpy(&bytes.at(offset + sizeof(T) - 1) - (sizeof(T) - 1), &value, sizeof(T));
}

}  // namespace orogen::wow

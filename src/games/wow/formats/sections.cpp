#include "games/wow/formats/sections.h"

#include <algorithm>

namespace orogen::wow {
namespace {

std::string tag_at(const Reader& file, size_t offset) {
  if (offset > file.size() || file.size() - offset < section_head) return {};
  const std::string_view stored = file.at(offset, 4).tag();
  const bool plausible = std::ranges::all_of(stored, [](char c) { return c >= ' ' && c <= '~'; });
  return plausible ? std::string(stored.rbegin(), stored.rend()) : std::string();
}

}  // namespace

bool has_tag(const Reader& file, size_t offset, std::string_view tag) { return tag_at(file, offset) == tag; }

Reader section_at(const Reader& file, size_t offset) {
  const size_t size = file.at(offset + 4, 4).u32();
  const size_t left = file.size() - offset - section_head;
  if (size > left)
    file.at(offset, 0).fail("{} declares {} bytes, but only {} follow", tag_at(file, offset), size, left);
  return file.at(offset + section_head, size);
}

Sections::Sections(const Reader& file) : file_(file) {
  for (size_t offset = 0; !tag_at(file, offset).empty();) {
    offsets_.push_back(offset);
    const size_t size = file.at(offset + 4, 4).u32();
    // Normals are followed by 13 bytes of padding, which their size may leave out.
    const size_t next = offset + section_head + size;
    offset = size == 435 && has_tag(file, offset, "MCNR") && !tag_at(file, next).starts_with("MC") ? next + 13 : next;
  }
}

std::optional<Reader> Sections::find(std::string_view tag) const {
  const auto found = std::ranges::find_if(offsets_, [&](size_t offset) { return has_tag(file_, offset, tag); });
  return found == offsets_.end() ? std::nullopt : std::optional(section_at(file_, *found));
}

Reader Sections::require(std::string_view tag) const {
  const std::optional<Reader> found = find(tag);
  if (!found) file_.fail("there is no {} section", tag);
  return *found;
}

std::vector<size_t> Sections::offsets_of(std::string_view tag) const {
  std::vector<size_t> found;
  std::ranges::copy_if(offsets_, std::back_inserter(found), [&](size_t offset) { return has_tag(file_, offset, tag); });
  return found;
}

std::vector<std::string> Sections::tags() const {
  std::vector<std::string> found(offsets_.size());
  std::ranges::transform(offsets_, found.begin(), [&](size_t offset) { return tag_at(file_, offset); });
  return found;
}

void check_version(const Reader& file, std::string_view kind) {
  if (!has_tag(file, 0, "MVER")) file.fail("not a World of Warcraft {}: it does not start with MVER", kind);
  const uint32_t version = section_at(file, 0).u32();
  if (version != 18) file.fail("{} version {} is not supported; every released client uses 18", kind, version);
}

size_t SectionWriter::begin(std::string_view name) {
  tag(std::string(name.rbegin(), name.rend()));
  u32(0);
  return size() - section_head;
}

}  // namespace orogen::wow

#include "games/wow/formats/adt_file.h"

#include "games/wow/formats/mcnk.h"
#include "games/wow/layout.h"

namespace orogen::wow {

AdtFile::AdtFile(const File& file) : file_(file.bytes, file.name), sections_(file_) { check_version(file_, "ADT"); }

std::optional<Reader> AdtFile::find(std::string_view tag) const {
  const size_t slot = std::ranges::find(mhdr_slots, tag) - mhdr_slots.begin();
  const std::optional<Reader> header = sections_.find("MHDR");
  if (header && slot < mhdr_slots.size() && header->size() >= 4 * mhdr_slots.size()) {
    const size_t offset = header->file_offset() + header->at(4 * slot, 4).u32();
    if (has_tag(file_, offset, tag)) return section_at(file_, offset);
  }
  return sections_.find(tag);
}

std::vector<Reader> AdtFile::chunks() const {
  std::vector<size_t> offsets;
  std::optional<Reader> index = find("MCIN");
  while (index && index->remaining() >= sizeof(McinEntry) && offsets.size() < chunks_per_tile) {
    const size_t offset = index->read<McinEntry>().offset;
    if (!has_tag(file_, offset, "MCNK")) break;
    offsets.push_back(offset);
  }
  if (offsets.size() < chunks_per_tile) offsets = sections_.offsets_of("MCNK");
  if (offsets.size() < chunks_per_tile) {
    const size_t whole = std::max<size_t>(offsets.size(), 1) - 1;
    file_.at(offsets.empty() ? file_.size() : offsets.back(), 0)
        .fail("the tile is cut or damaged at MCNK {},{}: {} of its 256 chunks are present", whole % tile_chunks,
              whole / tile_chunks, offsets.size());
  }
  std::vector<Reader> found;
  for (const size_t offset : std::span(offsets).first(chunks_per_tile))
    found.push_back(file_.at(offset, file_.size() - offset));
  return found;
}

std::vector<std::string> AdtFile::tags() const {
  std::vector<std::string> all = sections_.tags();
  std::erase(all, "MCNK");
  return all;
}

std::string_view name_at(const Reader& names, size_t offset) {
  constexpr size_t longest_path = 1024;
  const std::string_view rest = as_text(names.rest()).substr(std::min(offset, names.size()), longest_path);
  return rest.substr(0, rest.find('\0'));
}

}  // namespace orogen::wow

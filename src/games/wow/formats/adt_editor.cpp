#include "games/wow/formats/adt_editor.h"

namespace orogen::wow {
namespace {

struct PartKind {
  std::string_view tag;
  uint32_t McnkHeader::* offset = nullptr;
};

// In the order in which the game's own files have them.
constexpr std::array<PartKind, 13> part_kinds{{{"MCVT", &McnkHeader::mcvt},
                                               {"MCLV", &McnkHeader::mclv},
                                               {"MCCV", &McnkHeader::mccv},
                                               {"MCNR", &McnkHeader::mcnr},
                                               {"MCLY", &McnkHeader::mcly},
                                               {"MCRF", &McnkHeader::mcrf},
                                               {"MCRD"},
                                               {"MCRW"},
                                               {"MCSH", &McnkHeader::mcsh},
                                               {"MCAL", &McnkHeader::mcal},
                                               {"MCMT"},
                                               {"MCLQ", &McnkHeader::mclq},
                                               {"MCSE", &McnkHeader::mcse}}};

const PartKind* kind_of_part(std::string_view tag) { return &*std::ranges::find(part_kinds, tag, &PartKind::tag); }

Bytes whole_section(std::string_view tag, ByteView payload) {
  SectionWriter out;
  out.section(tag, payload);
  return out.take();
}

size_t slot_of(std::string_view tag) { return std::ranges::find(mhdr_slots, tag) - mhdr_slots.begin(); }

}  // namespace

ChunkEditor::ChunkEditor(const Reader& section, AdtForm form) : form_(form) {
  Reader payload = section_at(section, 0);
  const ByteView whole = section.at(0, section_head + payload.size()).rest();
  bytes_.assign(whole.begin(), whole.end());
  if (form != AdtForm::split_part) header = payload.read<McnkHeader>();
}

// As in reading, the header is believed before a part's own size.
size_t ChunkEditor::size_in_header(std::string_view tag, size_t declared) const {
  const auto without_head = [](uint32_t size) { return std::max<size_t>(size, section_head) - section_head; };
  if (tag == "MCAL") return without_head(header.mcal_size);
  if (tag == "MCLQ") return without_head(header.mclq_size);
  size_t least = 0;
  if (tag == "MCVT") least = sizeof(Heights);
  if (tag == "MCNR") least = sizeof(Normals);
  if (tag == "MCSH") least = header.mcsh_size;
  if (tag == "MCLY") least = header.layer_count * sizeof(MclyLayer);
  if (tag == "MCRF") least = (size_t{header.doodad_count} + header.building_count) * 4;
  return std::max(declared, least);
}

std::optional<ChunkEditor::Span> ChunkEditor::locate(std::string_view tag) const {
  const Reader all(bytes_, "MCNK");
  const size_t first = section_head + (form_ == AdtForm::split_part ? 0 : sizeof(McnkHeader));
  if (form_ != AdtForm::single || has_fine_holes()) {
    const std::optional<Reader> found = Sections(all.at(first, all.size() - first)).find(tag);
    if (!found) return std::nullopt;
    return Span{found->file_offset() - section_head, found->size()};
  }
  const auto start_of = [&](const PartKind& kind) -> size_t {
    const size_t start = kind.offset != nullptr ? header.*kind.offset : 0;
    return start >= first && has_tag(all, start, kind.tag) ? start : 0;
  };
  const size_t start = start_of(*kind_of_part(tag));
  if (start == 0) return std::nullopt;
  size_t end = all.size();
  for (const PartKind& other : part_kinds) {
    if (start_of(other) >= start + section_head) end = std::min(end, start_of(other));
  }
  return Span{start, std::min(size_in_header(tag, all.at(start + 4, 4).u32()), end - start - section_head)};
}

size_t ChunkEditor::place_for(std::string_view tag) const {
  for (const PartKind& later : std::span(kind_of_part(tag), part_kinds.data() + part_kinds.size())) {
    if (const std::optional<Span> found = locate(later.tag)) return found->start;
  }
  return bytes_.size();
}

std::span<uint8_t> ChunkEditor::part(std::string_view tag) {
  const std::optional<Span> found = locate(tag);
  return found ? std::span(bytes_).subspan(found->start + section_head, found->size) : std::span<uint8_t>();
}

void ChunkEditor::set(std::string_view tag, ByteView payload) {
  const std::optional<Span> old = locate(tag);
  const size_t start = old ? old->start : place_for(tag);
  const size_t end = old ? start + section_head + old->size : start;
  const Bytes fresh = whole_section(tag, payload);
  const auto at = [&](size_t offset) { return bytes_.begin() + static_cast<ptrdiff_t>(offset); };
  bytes_.erase(at(start), at(end));
  bytes_.insert(at(start), fresh.begin(), fresh.end());

  for (const PartKind& kind : part_kinds) {
    const bool holds_holes = has_fine_holes() && (kind.tag == "MCVT" || kind.tag == "MCNR");
    if (kind.offset == nullptr || holds_holes) continue;
    uint32_t& offset = header.*kind.offset;
    if (kind.tag == tag) {
      offset = static_cast<uint32_t>(start);
    } else if (offset >= end) {
      offset = static_cast<uint32_t>(offset - end + start + fresh.size());
    }
  }
  if (tag == "MCAL") header.mcal_size = static_cast<uint32_t>(fresh.size());
  if (tag == "MCLQ") header.mclq_size = static_cast<uint32_t>(fresh.size());
  if (tag == "MCSH") header.mcsh_size = static_cast<uint32_t>(payload.size());
  if (tag == "MCLY") header.layer_count = static_cast<uint32_t>(payload.size() / sizeof(MclyLayer));
}

Bytes ChunkEditor::bytes() const {
  Bytes whole = bytes_;
  patch(whole, 4, static_cast<uint32_t>(whole.size() - section_head));
  if (form_ != AdtForm::split_part) patch(whole, section_head, header);
  return whole;
}

struct AdtEditor::Splice {
  size_t start = 0;  // In the old file.
  size_t length = 0;
  Bytes bytes;
  std::string tag;
};

Bytes AdtEditor::section(std::string_view tag) const {
  const std::optional<Reader> found = sections_.find(tag);
  return found ? Bytes(found->rest().begin(), found->rest().end()) : Bytes();
}

ChunkEditor& AdtEditor::chunk(int index) { return edited_.try_emplace(index, chunks_[index], form_).first->second; }

std::vector<AdtEditor::Splice> AdtEditor::splices() const {
  const size_t first_chunk = std::ranges::min(chunks_, {}, &Reader::file_offset).file_offset();
  const Reader last = section_at(std::ranges::max(chunks_, {}, &Reader::file_offset), 0);
  std::vector<Splice> made;
  for (const auto& [tag, payload] : payloads_) {
    Splice splice{.bytes = payload ? whole_section(tag, *payload) : Bytes(), .tag = tag};
    if (const std::optional<Reader> old = sections_.find(tag)) {
      splice.start = old->file_offset() - section_head;
      splice.length = section_head + old->size();
    } else {
      const bool goes_first = slot_of(tag) <= slot_of("MODF") || tag == "MH2O";
      splice.start = goes_first ? first_chunk : last.file_offset() + last.size();
    }
    made.push_back(std::move(splice));
  }
  for (const auto& [index, chunk] : edited_) {
    const size_t length = section_head + section_at(chunks_[index], 0).size();
    made.push_back({chunks_[index].file_offset(), length, chunk.bytes(), "MCNK"});
  }
  std::ranges::stable_sort(
      made, {}, [](const Splice& splice) { return std::tuple(splice.start, splice.length, slot_of(splice.tag)); });
  return made;
}

void AdtEditor::mend_offsets(const std::vector<Splice>& made, Bytes& bytes) const {
  // Where something that began at `offset` begins now, or else the new section with this tag.
  const auto moved = [&](size_t offset, std::string_view tag = {}) {
    size_t now = offset;
    for (const Splice& splice : made) {
      if (splice.tag == tag) return splice.start + now - offset;
      if (tag.empty() && splice.start + splice.length > offset) break;
      now += splice.bytes.size() - splice.length;
    }
    return now;
  };
  if (const std::optional<Reader> old = sections_.find("MHDR"); old && old->size() >= 4 * mhdr_slots.size()) {
    const size_t header = moved(old->file_offset());
    for (size_t slot = 1; slot < mhdr_slots.size(); ++slot) {
      const size_t offset = old->at(4 * slot, 4).u32();
      const auto set = payloads_.find(std::string(mhdr_slots[slot]));
      size_t now = offset == 0 ? 0 : moved(old->file_offset() + offset) - header;
      if (set != payloads_.end()) now = set->second ? moved(0, set->first) - header : 0;
      patch(bytes, header + 4 * slot, static_cast<uint32_t>(now));
    }
    if (const auto bounds = payloads_.find("MFBO"); bounds != payloads_.end())
      patch(bytes, header, (old->at(0, 4).u32() & ~1U) | (bounds->second ? 1U : 0U));
  }
  const std::optional<Reader> old_index = sections_.find("MCIN");
  if (!old_index || old_index->size() < chunks_per_tile * sizeof(McinEntry)) return;
  const size_t index = moved(old_index->file_offset());
  for (int i = 0; i < chunks_per_tile; ++i) {
    auto entry = old_index->at(i * sizeof(McinEntry), sizeof(McinEntry)).read<McinEntry>();
    if (entry.offset != chunks_[i].file_offset()) continue;
    entry.offset = static_cast<uint32_t>(moved(entry.offset));
    entry.size += Reader(bytes, file_.name).at(entry.offset + 4, 4).u32() - chunks_[i].at(4, 4).u32();
    patch(bytes, index + i * sizeof(McinEntry), entry);
  }
}

void AdtEditor::finish() {
  const std::vector<Splice> made = splices();
  if (made.empty()) return;
  const ByteView old = file_.bytes;
  Writer out;
  size_t copied = 0;
  for (const Splice& splice : made) {
    if (splice.start < copied)
      Reader(old, file_.name).at(splice.start, 0).fail("{} overlaps the section before it", splice.tag);
    out.bytes(old.subspan(copied, splice.start - copied));
    out.bytes(splice.bytes);
    copied = splice.start + splice.length;
  }
  out.bytes(old.subspan(copied));
  Bytes bytes = out.take();
  mend_offsets(made, bytes);
  file_.bytes = std::move(bytes);
}

TileEditor::TileEditor(TileFiles& files)
    : files_(files),
      split_(AdtFile(files.root).is_split()),
      root_(files.root, split_ ? AdtForm::split_root : AdtForm::single) {}

AdtEditor& TileEditor::part(std::optional<File>& file, std::optional<AdtEditor>& editor) {
  if (!split_) return root_;
  if (editor) return *editor;
  SectionWriter blank;
  if (!file) {
    blank.version();
    file = File{{}, files_.root.name};
  }
  if (Sections(Reader(file->bytes, file->name)).offsets_of("MCNK").empty()) {
    for (int i = 0; i < chunks_per_tile; ++i) blank.begin("MCNK");
  }
  std::ranges::copy(blank.take(), std::back_inserter(file->bytes));
  return editor.emplace(*file, AdtForm::split_part);
}

void TileEditor::finish() {
  root_.finish();
  if (textures_) textures_->finish();
  if (objects_) objects_->finish();
}

}  // namespace orogen::wow

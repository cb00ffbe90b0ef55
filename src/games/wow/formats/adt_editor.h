// Replaces sections of a tile's files and mends the offsets that lead past them. Every other byte stays.
#pragma once

#include <map>

#include "games/wow/formats/adt.h"
#include "games/wow/formats/adt_file.h"
#include "games/wow/formats/mcnk.h"

namespace orogen::wow {

enum class AdtForm {
  single,      // Up to 3.3.5a: the header of a chunk says where its parts are.
  split_root,  // The chunks have headers, but their parts are found by size.
  split_part,  // _tex0 and _obj0: the chunks have no headers.
};

template <class Range>
ByteView bytes_of(const Range& items) {
  return {reinterpret_cast<const uint8_t*>(std::data(items)), std::size(items) * sizeof(*std::data(items))};
}

// The whole records in some bytes.
template <class T>
std::vector<T> records_in(ByteView bytes) {
  return Reader(bytes, {}).array<T>(static_cast<int64_t>(bytes.size() / sizeof(T)), "records");
}

// One MCNK.
class ChunkEditor {
 public:
  // `section` runs from the MCNK tag.
  ChunkEditor(const Reader& section, AdtForm form);

  // The payload, which is empty for a part that is absent. It is valid until a part is set.
  [[nodiscard]] std::span<uint8_t> part(std::string_view tag);
  // The header's offsets and sizes follow; its flags and its counts of objects are the caller's.
  void set(std::string_view tag, ByteView payload);

  [[nodiscard]] Bytes bytes() const;

  McnkHeader header{};

 private:
  struct Span {
    size_t start = 0;  // Of the tag.
    size_t size = 0;   // Of the payload.
  };

  [[nodiscard]] bool has_fine_holes() const { return (header.flags & McnkHeader::flag_fine_holes) != 0; }
  [[nodiscard]] std::optional<Span> locate(std::string_view tag) const;
  [[nodiscard]] size_t size_in_header(std::string_view tag, size_t declared) const;
  [[nodiscard]] size_t place_for(std::string_view tag) const;

  Bytes bytes_;
  AdtForm form_;
};

// One file, which must stay as it is until finish().
class AdtEditor {
 public:
  AdtEditor(File& file, AdtForm form) : file_(file), form_(form), sections_(file), chunks_(sections_.chunks()) {}

  // The payload as it was when the editing began; empty if it was absent.
  [[nodiscard]] Bytes section(std::string_view tag) const;
  [[nodiscard]] bool has(std::string_view tag) const { return sections_.find(tag).has_value(); }
  // Nothing removes the section.
  void set(const std::string& tag, std::optional<Bytes> payload) { payloads_[tag] = std::move(payload); }

  // A copy of a chunk as it was.
  [[nodiscard]] ChunkEditor original_chunk(int index) const { return {chunks_[index], form_}; }
  ChunkEditor& chunk(int index);

  // Puts the result into the file.
  void finish();

 private:
  struct Splice;
  [[nodiscard]] std::vector<Splice> splices() const;
  void mend_offsets(const std::vector<Splice>& made, Bytes& bytes) const;

  File& file_;
  AdtForm form_;
  AdtFile sections_;
  std::vector<Reader> chunks_;
  std::map<std::string, std::optional<Bytes>> payloads_;
  std::map<int, ChunkEditor> edited_;
};

// The files of a tile, by what they hold. In a tile that is not split they are all one.
class TileEditor {
 public:
  explicit TileEditor(TileFiles& files);

  [[nodiscard]] bool is_split() const { return split_; }
  AdtEditor& root() { return root_; }
  // A split tile that lacks the file, or the chunks in it, gets empty ones.
  AdtEditor& textures() { return part(files_.textures, textures_); }
  AdtEditor& objects() { return part(files_.objects, objects_); }

  void finish();

 private:
  AdtEditor& part(std::optional<File>& file, std::optional<AdtEditor>& editor);

  TileFiles& files_;
  bool split_;
  AdtEditor root_;
  std::optional<AdtEditor> textures_;
  std::optional<AdtEditor> objects_;
};

}  // namespace orogen::wow

// Finds the sections of one of a tile's files.
#pragma once

#include "games/wow/formats/sections.h"
#include "vfs/vfs.h"

namespace orogen::wow {

// The sections whose offsets MHDR holds, by their place in it.
inline constexpr std::array<std::string_view, 12> mhdr_slots{"",     "MCIN", "MTEX", "MMDX", "MMID", "MWMO",
                                                             "MWID", "MDDF", "MODF", "MFBO", "MH2O", "MTXF"};

// Like the game, it goes by MHDR and MCIN, since some tools leave old sections lying behind. It refers to the file.
class AdtFile {
 public:
  explicit AdtFile(const File& file);

  [[nodiscard]] std::optional<Reader> find(std::string_view tag) const;
  // All 256, each from its MCNK tag to the end of the file.
  [[nodiscard]] std::vector<Reader> chunks() const;
  // Of a root file: whether textures and objects are in files of their own.
  [[nodiscard]] bool is_split() const { return !find("MCIN") && !find("MTEX"); }
  // Of all its sections but the chunks.
  [[nodiscard]] std::vector<std::string> tags() const;

 private:
  Reader file_;
  Sections sections_;
};

// The zero-ended path that starts at `offset` in a list of them.
std::string_view name_at(const Reader& names, size_t offset);

}  // namespace orogen::wow

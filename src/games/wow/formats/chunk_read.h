// Reads one MCNK.
#pragma once

#include "games/wow/formats/adt.h"

namespace orogen::wow {

struct ChunkSource {
  Reader section;                  // From the MCNK tag to the end of the file.
  bool split = false;              // Its parts are then found by their sizes, and not by the header's offsets.
  std::optional<Reader> textures;  // The payload of the same chunk in _tex0.
  std::optional<bool> deep_alpha;
};

void read_chunk(const ChunkSource& source, Detail detail, Chunk& chunk);

}  // namespace orogen::wow

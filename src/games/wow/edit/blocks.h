// What an edit leaves behind: one block for each chunk and layer that it changed, in memory or in the scratch file.
#pragma once

#include "core/scratch_file.h"
#include "games/wow/formats/adt.h"

namespace orogen::wow {

// A member of Chunk that can be edited.
template <class T>
struct Aspect {
  int number;
  T Chunk::* member;
  Detail detail;  // What a tile must be read with to have it.
  Layer layer;
};

namespace aspect {

inline constexpr Aspect<Heights> heights{0, &Chunk::heights, Detail::inventory, Layer::height};
inline constexpr Aspect<Paint> paint{1, &Chunk::paint, Detail::all, Layer::surface};
inline constexpr Aspect<LiquidLayers> liquids{2, &Chunk::liquids, Detail::inventory, Layer::liquid};
inline constexpr Aspect<uint64_t> holes{3, &Chunk::holes, Detail::inventory, Layer::hole};
inline constexpr Aspect<Colors> colors{4, &Chunk::colors, Detail::all, Layer::tint};
inline constexpr Aspect<uint32_t> area{5, &Chunk::area, Detail::inventory, Layer::area};
inline constexpr int count = 6;

template <class Visit>
void for_each(const Visit& visit) {
  visit(heights);
  visit(paint);
  visit(liquids);
  visit(holes);
  visit(colors);
  visit(area);
}

}  // namespace aspect

template <class T>
using BlockRef = std::shared_ptr<const T>;

// The scratch file lives no longer than the process, so a block is stored as it lies in memory, pointers and all.
template <class T>
void pack(Writer& out, const T& block) {
  out.write(block);
}
template <class T>
void pack(Writer& out, const std::vector<T>& block) {
  out.u32(static_cast<uint32_t>(block.size()));
  out.array(block);
}
inline void pack(Writer& out, const Paint& block) {
  pack(out, block.layers);
  pack(out, block.weights);
  out.write(std::array{block.opacities, block.whole});
}

template <class T>
void unpack(Reader& in, T& block) {
  block = in.read<T>();
}
template <class T>
void unpack(Reader& in, std::vector<T>& block) {
  const uint32_t count = in.u32();
  block = in.array<T>(count, "entries");
}
inline void unpack(Reader& in, Paint& block) {
  unpack(in, block.layers);
  unpack(in, block.weights);
  block.opacities = in.u8() != 0;
  block.whole = in.u8() != 0;
}

// A block of any aspect. Whoever opens it must know which.
class KeptBlock {
 public:
  // It is paged out if there is a file for that.
  template <class T>
  KeptBlock(T block, ScratchFile* file) {
    if (file == nullptr) {
      held_ = std::make_shared<const T>(std::move(block));
      return;
    }
    Writer out;
    pack(out, block);
    piece_ = file->append(out.take());
  }

  [[nodiscard]] bool is_paged_out() const { return !held_; }

  template <class T>
  [[nodiscard]] BlockRef<T> open(const ScratchFile& file) const {
    if (held_) return std::static_pointer_cast<const T>(held_);
    const Bytes bytes = file.read(piece_);
    Reader in(bytes, "the scratch file");
    const auto block = std::make_shared<T>();
    unpack(in, *block);
    return block;
  }

 private:
  std::shared_ptr<const void> held_;
  ScratchFile::Piece piece_;
};

}  // namespace orogen::wow

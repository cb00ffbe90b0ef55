#include "games/wow/edit/reshape.h"
#include "games/wow/formats/wdl.h"
#include "games/wow/formats/wdt.h"
#include "games/wow/sample_tiles.h"
#include "games/wow/scene/build.h"
#include "target.h"

namespace orogen::fuzz {
namespace {

// A whole tile is too large to mutate well, so most inputs are one chunk and its liquids, set into a sound tile.
wow::TileFiles tile_around(ByteView bytes) {
  static const wow::TileFiles sound = wow::samples::tile_files();
  static const size_t first_chunk = wow::Sections(Reader(sound.root.bytes, "")).offsets_of("MCNK")[0];
  wow::TileFiles files = sound;
  files.root.bytes.insert(files.root.bytes.begin() + static_cast<ptrdiff_t>(first_chunk), bytes.begin(), bytes.end());
  return files;
}

void use_tile(wow::TileFiles files) {
  const wow::Tile tile = wow::read_adt(files);
  (void)tile.texture_at(wow::footing_at({3, 3}));
  (void)wow::horizon_of(tile);
  // Building and patching cost as much as a hundred reads, so only some inputs get that far.
  if (files.root.bytes.size() % 64 != 0) return;
  static wow::Materials materials{Vfs()};
  Report report;
  (void)wow::build_liquids(tile, wow::samples::home, materials, report);
  const auto tilt = [](std::span<const wow::Cells> places, std::span<double> heights) {
    for (size_t i = 0; i < heights.size(); ++i) heights[i] += places[i].x;
  };
  wow::reshape_tile(files, wow::samples::home, {tilt, [](wow::TileId) { return nullptr; }});
}

std::vector<Bytes> chunk_seeds() {
  wow::samples::FirstChunk chunk{.layers = {{}, {1, 0x300, 0}, {1, 0x100, 4}},
                                 .alpha = {0xFF, 9, 1, 3, 0x21},
                                 .shadow = Bytes(512, 1),
                                 .mclq = wow::samples::mclq_record()};
  const wow::LiquidLayers wet{{LiquidKind::water, 5}, {LiquidKind::lava, 2}};
  const wow::LiquidLayers dry;
  std::vector<const wow::LiquidLayers*> chunks(wow::chunks_per_tile, &dry);
  chunks[0] = &wet;
  wow::SectionWriter old_style, new_style;
  wow::samples::write_chunk(old_style, chunk, false);
  chunk.fine_holes = 3;
  wow::samples::write_chunk(new_style, chunk, true);
  new_style.section("MH2O", wow::write_mh2o(chunks));
  return {old_style.take(), new_style.take()};
}

void read_whole_wdl(ByteView bytes) {
  wow::Wdl wdl(Bytes(bytes.begin(), bytes.end()), "a.wdl");
  wdl.set_heights({0, 0}, wdl.heights({0, 1}).value_or(wow::HorizonHeights()));
}

std::vector<Bytes> wdl_seeds() {
  wow::Wdl wdl;
  wdl.set_heights({0, 1}, {1, 2});
  return {wdl.bytes()};
}

const Registration mcnk_target({"mcnk", [](ByteView bytes) { use_tile(tile_around(bytes)); }, chunk_seeds});
const Registration adt_target({"adt", [](ByteView bytes) { use_tile({{Bytes(bytes.begin(), bytes.end()), "a.adt"}}); },
                               [] {
                                 const wow::TileFiles files =
                                     wow::samples::tile_files({.mclq = wow::samples::mclq_record()});
                                 return std::vector<Bytes>{files.root.bytes, wow::write_adt(wow::read_adt(files), {})};
                               }});
const Registration wdt_target({"wdt", [](ByteView bytes) { (void)wow::read_wdt(bytes, "a.wdt"); },
                               [] { return std::vector<Bytes>{wow::write_wdt({4, {{1, 2}}})}; }});
const Registration wdl_target({"wdl", read_whole_wdl, wdl_seeds});

}  // namespace
}  // namespace orogen::fuzz

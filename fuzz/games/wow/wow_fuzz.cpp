#include "games/wow/formats/liquid_tables.h"
#include "games/wow/formats/wdl.h"
#include "games/wow/formats/wdt.h"
#include "games/wow/map.h"
#include "games/wow/sample_tables.h"
#include "games/wow/sample_tiles.h"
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
  Vfs data;
  data.mount(memory_archive("a.mpq", {{"World/Maps/a/a.wdt", wow::write_wdt({0, {wow::samples::home}})},
                                      {"World/Maps/a/a_32_32.adt", std::move(files.root.bytes)}}));
  MapRef map = wow::make_map(wow::Continent(wow::MapFiles::named("a", data).value()));
  Report report;
  const FieldRef first_chunks = field_by_point([](DVec2) { return 0.6; }, {Extent::around({4, 124}, 6)});
  const std::array<Edit, 4> edits{
      {{Layer::height, constant_field(3.0), first_chunks},
       {Layer::surface, constant_field(SurfaceMix(interned({SurfaceClass::snow}))), first_chunks},
       {Layer::liquid, constant_field(LiquidFill::of(LiquidKind::water, 4)), first_chunks},
       {Layer::tint, constant_field(Tint(9)), first_chunks}}};
  map = map->edited(edits, report)->with_objects({.removed = {"7"}}, report);
  (void)map->reoriented(quarter_turn, report)->info(report);  // It writes the tile, and reads it again.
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

// The input stands for each of the tables in turn.
void use_tables(ByteView bytes) {
  const std::vector<NewMember> sound = wow::samples::liquid_tables();
  for (size_t table = 0; table < sound.size(); ++table) {
    std::vector<NewMember> members = sound;
    members[table].bytes.assign(bytes.begin(), bytes.end());
    Vfs data;
    data.mount(memory_archive("a.mpq", std::move(members)));
    Report report;
    (void)wow::read_liquid_types(data, report);
    (void)wow::LiquidLights(data, "a", report).at(LiquidKind::water, {0, 0});
  }
}

std::vector<Bytes> table_seeds() {
  std::vector<Bytes> seeds;
  for (NewMember& table : wow::samples::liquid_tables()) seeds.push_back(std::move(table.bytes));
  return seeds;
}

const Registration dbc_target({"dbc", use_tables, table_seeds});
const Registration mcnk_target({"mcnk", [](ByteView bytes) { use_tile(tile_around(bytes)); }, chunk_seeds});
const Registration adt_target({"adt", [](ByteView bytes) { use_tile({{Bytes(bytes.begin(), bytes.end()), "a.adt"}}); },
                               [] {
                                 const wow::TileFiles files =
                                     wow::samples::tile_files({.mclq = wow::samples::mclq_record()});
                                 return std::vector<Bytes>{files.root.bytes, wow::write_adt(wow::read_adt(files), {})};
                               }});
const Registration wdt_target({"wdt", [](ByteView bytes) { (void)wow::read_wdt(bytes, "a.wdt"); },
                               [] { return std::vector<Bytes>{wow::write_wdt({4, {{1, 2}}})}; }});
const Registration wmo_box_target({"wmo_box", [](ByteView bytes) { (void)wow::read_building_box(bytes, "a.wmo"); },
                                   [] {
                                     wow::SectionWriter out;
                                     out.section("MOHD", Bytes(64));
                                     return std::vector<Bytes>{out.take()};
                                   }});
const Registration wdl_target({"wdl", read_whole_wdl, wdl_seeds});

}  // namespace
}  // namespace orogen::fuzz
